-- How far a limp body travels does not depend on the rate of fire, its size, gravity, its
-- coordinates or the order of the game's calls.

local Body = require("../Body")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local HORIZONTAL = Vector3.new(1, 0, 1)
local LAUNCH = { Reaction = "Launch", Height = 10, Distance = 12 }

local cases = {}

local function spawnCorpse(world, Teeter)
	local npc = world:spawn()
	Teeter.Ragdoll(npc)
	world:step(0.2)
	npc.Humanoid.Health = 0
	world:step(4)
	return npc
end

local function measurePeakHeight(world, character, duration)
	local peakHeight = -math.huge
	for _ = 1, duration * 60 do
		world:step()
		peakHeight = math.max(peakHeight, character:GetPivot().Y)
	end
	return peakHeight
end

cases["ten Immune bullets a second do not carry a limp player"] = function()
	local world, Teeter = Game.new({ physics = true })
	local character = Game.join(world).character
	Teeter.Hit(character, { PoiseDamage = 150, Direction = Vector3.xAxis })
	world:step(0.1)
	while Teeter.GetState(character) == Game.RAGDOLL do
		local result = Teeter.Hit(character, { Impact = "Bullet", Direction = Vector3.xAxis })
		expect.equal(result.Outcome, "Immune")
		world:step(0.1)
	end
	expect.near(character:GetPivot().X, 0, 10, "studs travelled during one knockdown")
end

cases["twelve pellets in every frame move a corpse no further than one a second"] = function()
	local function measureDistance(gravity, pelletCount, frameInterval)
		local world, Teeter = Game.new()
		world.server.workspace.Gravity = gravity
		local npc = spawnCorpse(world, Teeter)
		local startX = npc:GetPivot().X
		for frame = 0, 179 do
			for _ = 1, if frame % frameInterval == 0 then pelletCount else 0 do
				Teeter.Hit(npc, { Impact = "Shotgun", Direction = Vector3.xAxis })
			end
			world:step()
		end
		world:step(1)
		return npc:GetPivot().X - startX
	end
	local maxDistance = measureDistance(196.2, 1, 60)
	for _, gravity in { 196.2, 35 } do
		local distance = measureDistance(gravity, 12, 1)
		assert(distance > 1 and distance <= maxDistance, `{distance} studs at gravity {gravity}`)
	end
end

cases["a bullet moves the struck limb faster than the torso, and adds its own momentum"] = function()
	for _, rig in { "R15", "Motor6D", "R6" } do
		local world, Teeter = Game.new({ physics = true, rig = rig })
		world.server.workspace.Gravity = 0
		local npc = world:spawn({ position = Vector3.yAxis * 50 })
		Teeter.Ragdoll(npc, { Duration = 0, Preset = { Anatomical = false } })
		world:step(0.5)
		local head, torso = npc.Head, Body.part(npc, "UpperTorso")
		local headSpeed, torsoSpeed = head.AssemblyLinearVelocity.X, torso.AssemblyLinearVelocity.X
		local bodyVelocity = Game.velocity(npc)
		Teeter.Hit(npc, { Impact = "Bullet", Part = head, Direction = Vector3.xAxis })
		local headGain = head.AssemblyLinearVelocity.X - headSpeed
		local torsoGain = torso.AssemblyLinearVelocity.X - torsoSpeed
		assert(headGain > 2 * torsoGain, `{rig}: the head gained {headGain}, the torso {torsoGain}`)
		expect.near(Game.velocity(npc) - bodyVelocity, Vector3.xAxis * 7, 0.1, `{rig}: Push 0.5`)
	end
end

cases["a move throws a corpse to its Height and Distance at any gravity"] = function()
	for _, gravity in { 35, 196.2, 400 } do
		local world, Teeter = Game.new()
		world.server.workspace.Gravity = gravity
		local npc = spawnCorpse(world, Teeter)
		local origin = npc:GetPivot().Position
		for _ = 1, 3 do -- repeated moves do not add up
			Teeter.Hit(npc, { Impact = LAUNCH, Direction = Vector3.xAxis })
		end
		expect.near(measurePeakHeight(world, npc, 4) - origin.Y, 10, 2, `Height at {gravity}`)
		expect.near(npc:GetPivot().X - origin.X, 12, 3, `Distance at {gravity}`)
	end
end

cases["a character that dies early in a launch at gravity 35 peaks near its Height"] = function()
	local world, Teeter = Game.new()
	world.server.workspace.Gravity = 35
	local npc = world:spawn()
	world:step(0.3)
	Teeter.Hit(npc, { Impact = LAUNCH, Direction = Vector3.xAxis })
	world:step(0.1)
	npc.Humanoid.Health = 0
	expect.near(measurePeakHeight(world, npc, 2), 3 + 10, 3, "the root's peak height")
end

cases["an explosion throws a character equally far at gravity 35"] = function()
	local function measureDistance(gravity)
		local world, Teeter = Game.new({ physics = true })
		world.server.workspace.Gravity = gravity
		local npc = world:spawn()
		world:step(0.3)
		Teeter.Hit(npc, { Impact = "Explosion", Direction = Vector3.xAxis })
		world:step(2.9)
		return npc:GetPivot().X
	end
	local expected = measureDistance(196.2)
	expect.near(measureDistance(35), expected, 0.15 * expected)
end

cases["a fall from a stumble slides as many body lengths at scale 10 or gravity 35"] = function()
	local function measureSlide(scale, gravity)
		local world, Teeter = Game.new({ physics = true })
		world.server.workspace.Gravity = gravity
		local npc = world:spawn({ scale = scale, position = Vector3.new(-900, 0, 0) })
		world:step(0.3)
		Teeter.Begin(npc, Vector3.xAxis, { Seed = 10, Intensity = 1.6 })
		Game.await(world, npc, Game.RAGDOLL)
		local origin = npc:GetPivot().Position
		Game.await(world, npc, Game.RECOVERING)
		return ((npc:GetPivot().Position - origin) * HORIZONTAL).Magnitude / scale
	end
	local expected = measureSlide(1, 196.2)
	expect.near(measureSlide(10, 196.2), expected, 0.3 * expected, "at scale 10")
	expect.near(measureSlide(1, 35), expected, 0.3 * expected, "at gravity 35")
end

cases["a Knockdown at X = 20,000 stays near the floor"] = function()
	local world, Teeter = Game.new({ physics = true, floor = false })
	local origin = Vector3.new(20000, 0, 0)
	world:block(CFrame.new(origin - Vector3.new(0, 2, 0)), Vector3.new(2048, 4, 2048))
	local npc = world:spawn({ position = origin })
	world:step(0.3)
	local impact = { Reaction = "Knockdown", Distance = 12 }
	Teeter.Hit(npc, { Impact = impact, Direction = Vector3.xAxis })
	expect.near(measurePeakHeight(world, npc, 1), 4.8, 0.5, "the root's peak height")
end

local function measureLethalThrow(signals, isPlayer, hit, isDamageFirst)
	local world, Teeter = Game.new({ signals = signals })
	Teeter.Configure({ RagdollOnDeath = true })
	local position = if isPlayer then Vector3.zero else Vector3.new(0, 0, -20)
	local client = Game.join(world, { latency = 0.075, position = position })
	local victim = if isPlayer then client.character else world:spawn()
	world:step(0.3)
	victim.Humanoid:TakeDamage(if isDamageFirst then 100 else 0)
	Teeter.Hit(victim, hit)
	victim.Humanoid:TakeDamage(100)
	world:step(2)
	return victim:GetPivot().Z
end

cases["a lethal hit throws equally far before and after TakeDamage"] = function()
	for _, signals in { "Deferred", "Immediate" } do
		for _, isPlayer in { false, true } do
			for _, intensity in { 1, 2, 3 } do -- no break, a stumble, a knockdown
				local hit = { Impact = "Shotgun", Direction = Vector3.zAxis, Intensity = intensity }
				local expected = measureLethalThrow(signals, isPlayer, hit, false)
				local label = `{signals}, player {isPlayer}, Intensity {intensity}`
				assert(expected > 1.5, `{label}: thrown only {expected} studs`)
				local actual = measureLethalThrow(signals, isPlayer, hit, true)
				expect.near(actual, expected, math.max(0.5, 0.1 * expected), label)
			end
		end
	end
end

return cases

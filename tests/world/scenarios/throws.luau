-- One rule for every throw: in every direction, and in every order of death, hit and hold.

local roblox = require("@lune/roblox")

local Check = require("../Check")
local Game = require("../Game")
local Meddle = require("../Meddle")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local CAP = 151 -- studs/s, with a little for rounding
local THROW = Vector3.new(60, 30, 0)

local cases = {}

local function topSpeed(world, character, seconds)
	local fastest = 0
	for _ = 1, seconds * 60 do
		world:step()
		local root = world:owner(character):find(character).HumanoidRootPart
		fastest = math.max(fastest, root.AssemblyLinearVelocity.Magnitude)
	end
	return fastest
end

local function bomb(Teeter, character, count)
	for _ = 1, count do
		Teeter.Hit(character, { Impact = "Explosion", Direction = Vector3.yAxis })
	end
end

cases["a downward throw is kept"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn({ position = Vector3.new(0, 200, 0) })
	Teeter.Ragdoll(npc, { Velocity = Vector3.new(0, -100, 0) })
	world:step(0.05)
	assert(Game.velocity(npc).Y < -90, `falling at {-Game.velocity(npc).Y} studs/s`)
end

cases["a throw is the same in every direction, standing or limp, for players and NPCs"] = function()
	local throws = { Vector3.new(0, -80, 0), Vector3.new(0, 80, 0), Vector3.new(-50, -50, 30) }
	for _, who in { "npc", "player" } do
		for _, throw in throws do
			local world, Teeter, character = Check.adrift(who, { latency = 0.05 })
			Teeter.Ragdoll(character, { Velocity = throw, Duration = 0 })
			Check.thrown(world, character, throw, `a standing {who}`)
			Teeter.Ragdoll(character, { Velocity = throw / 2, Duration = 0 })
			Check.thrown(world, character, throw * 1.5, `a limp {who}`)
		end
	end
end

cases["a knockdown from above drives a body down"] = function()
	for _, who in { "npc", "player" } do
		local world, Teeter, character = Check.adrift(who, { latency = 0.05 })
		Teeter.Hit(character, { Direction = -Vector3.yAxis, Intensity = 4, PoiseDamage = 500 })
		Check.thrown(world, character, Vector3.new(0, -56, 0), who)
	end
end

local function bombCorpse(ragdollOnDeath, density)
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = ragdollOnDeath })
	local npc = world:spawn()
	npc.Humanoid.BreakJointsOnDeath = false
	for _, part in if density then npc:GetChildren() else {} do
		if part:IsA("BasePart") then
			part.CustomPhysicalProperties = roblox.PhysicalProperties.new(density, 0.3, 0.5)
		end
	end
	npc.Humanoid.Health = 0
	world:step(0.8)
	bomb(Teeter, npc, 10)
	return topSpeed(world, npc, 0.2)
end

cases["bombs throw a very light corpse no faster than a heavy one"] = function()
	local light = bombCorpse(true, 0.01)
	expect.near(light, bombCorpse(true), 1)
	assert(light > 50 and light <= CAP, `thrown at {light} studs/s`)
end

cases["the cap holds for a corpse that the game handles"] = function()
	local speed = bombCorpse(false)
	assert(speed > 50 and speed <= CAP, `thrown at {speed} studs/s`)
end

local function bombAgainAndAgain(who, fate)
	local world, Teeter, character = Check.adrift(who, { latency = 0.1 })
	Teeter.Configure({ RagdollOnDeath = fate == "a corpse" })
	character.Humanoid.BreakJointsOnDeath = false
	if fate == "limp" then
		Teeter.Ragdoll(character, { Duration = 0 })
	else
		character.Humanoid.Health = 0
	end
	world:step(0.5)
	for _ = 1, 10 do
		bomb(Teeter, character, 2)
		world:step()
	end
	local speed = topSpeed(world, character, 1)
	assert(speed > 100 and speed <= CAP, `{who}, {fate}: thrown at {speed} studs/s`)
end

cases["the cap holds for bombs in frame after frame, on the living and the dead"] = function()
	for _, fate in { "limp", "a corpse", "the game's corpse" } do
		bombAgainAndAgain("npc", fate)
		bombAgainAndAgain("player", fate)
	end
end

local function kill(who, damage, order)
	local world, Teeter, character = Check.adrift(who, { latency = 0.05, skew = 0.05 })
	Teeter.Configure({ RagdollOnDeath = true })
	world:settle()
	local hit = { Direction = Vector3.new(0, -0.6, 0.8), Intensity = 4, PoiseDamage = damage }
	for action in string.gmatch(order, "%a+") do
		if action == "hit" then
			Teeter.Hit(character, hit)
		elseif action == "die" then
			character.Humanoid.Health = 0
		else
			world:step(0.1)
		end
	end
	Check.thrown(world, character, hit.Direction * 56, `{who}, {damage} poise: {order}`)
end

cases["a killing hit throws once, whether the death comes before it or after"] = function()
	for _, order in { "hit, die", "hit, wait, die", "die, hit", "die, wait, hit" } do
		for _, damage in { 0, 500 } do
			kill("npc", damage, order)
			kill("player", damage, order)
		end
	end
end

local function throwAtHeld(seconds, expected)
	for _, who in { "npc", "player" } do
		for _, hold in { "anchor", "weld" } do
			local world, Teeter, character = Check.adrift(who, { latency = 0.05 })
			local letGo = Meddle[hold](world, character)
			world:settle()
			Teeter.Ragdoll(character, { Velocity = THROW, Duration = 0 })
			world:step(seconds)
			letGo()
			Check.thrown(world, character, expected, `{who}, {hold}, freed after {seconds} s`)
		end
	end
end

cases["a throw at a held body lands if it is freed within a moment"] = function()
	throwAtHeld(0, THROW)
	throwAtHeld(0.05, THROW)
end

cases["a throw at a body that stays held is dropped"] = function()
	throwAtHeld(3, Vector3.zero)
end

cases["a part that is welded to a body is thrown only if it is inside the character"] = function()
	for isInside, expected in { [true] = THROW, [false] = Vector3.zero } do
		local world, Teeter, npc = Check.adrift("npc")
		local crate = world:block(CFrame.new(0, 903, 5), Vector3.one * 4, { Anchored = false })
		crate.Parent = if isInside then npc else crate.Parent
		Meddle.weldTo(world, npc, crate, CFrame.new(0, 0, -5))
		world:step(0.1)
		assert(crate.AssemblyRootPart == npc.HumanoidRootPart)
		Teeter.Ragdoll(npc, { Velocity = THROW, Duration = 0 })
		world:step(3)
		expect.near(crate.AssemblyLinearVelocity, expected, 1, "the crate")
	end
end

cases["a throw that Stop cancelled does not land in the next reaction"] = function()
	for _, who in { "npc", "player" } do
		local world, Teeter, character = Check.adrift(who, { latency = 0.05 })
		local letGo = Meddle.anchor(world, character)
		world:settle()
		Teeter.Ragdoll(character, { Velocity = THROW })
		Teeter.Stop(character)
		letGo()
		Teeter.Ragdoll(character, { Duration = 0 })
		Check.thrown(world, character, Vector3.zero, who)
	end
end

cases["a throw lands under the game's own PlatformStand"] = function()
	for _, who in { "npc", "player" } do
		local world, Teeter, character = Check.adrift(who, { latency = 0.05 })
		character.Humanoid.PlatformStand = true
		world:step(0.5)
		Teeter.Ragdoll(character, { Velocity = THROW, Duration = 0 })
		Check.thrown(world, character, THROW, who)
	end
end

return cases

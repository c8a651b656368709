-- The package's falls and deaths, on rigid bodies.

local Body = require("../Body")
local Game = require("../Game")
local Sight = require("../Sight")
local Subject = require("../Subject")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3

local IMPACTS = { "Bullet", "Arrow", "Melee", "Shotgun", "Explosion" }
local VICTIMS = { "player", "NPC", "NPC near a player" }
local SCALES = { 1, 0.5, 1, 3 }
local PLACES = { "flat", "slope", "wall", "ceiling", "platform" }
local FASTEST = 60 -- studs/s, of a body that was not thrown faster
local CARRIED = 8 -- studs/s, of the platform
local KNOCKDOWN = 1000 -- poise damage

local cases = {}

local function pick(list, number)
	return list[number % #list + 1]
end

-- Builds a place around the origin, for a body that will go along `way`.
local function build(world, place, way, scale, random)
	local ground, props = CFrame.identity, {}
	if place == "slope" then
		ground = CFrame.Angles(0, random:NextNumber(0, 6.28), 0) * CFrame.Angles(0.25, 0, 0)
	elseif place == "platform" then
		props.AssemblyLinearVelocity = Vector3.xAxis * CARRIED
	elseif place == "wall" then
		local ahead = CFrame.lookAlong(way * random:NextNumber(4, 7) * scale, way)
		world:block(
			ahead * CFrame.Angles(0, random:NextNumber(-0.6, 0.6), 0),
			Vector3.new(200, 60, 2)
		)
	elseif place == "ceiling" then
		world:block(CFrame.new(0, 5.6 * scale + 1, 0), Vector3.new(400, 2, 400))
	end
	world:block(ground * CFrame.new(0, -2, 0), Vector3.new(8000, 4, 8000), props)
end

local function expectStanding(peer, character, scale)
	local copy = peer:find(character)
	local root, params = copy.PrimaryPart, peer.globals.RaycastParams.new()
	params.FilterDescendantsInstances = { copy }
	local floor = peer.workspace:Raycast(root.Position, Vector3.yAxis * -100, params)
	expect.near(
		floor and floor.Distance or math.huge,
		3 * scale,
		0.1 * scale,
		`height on {peer.name}`
	)
	expect.near(root.CFrame.UpVector, Vector3.yAxis, 0.05, `the root's up on {peer.name}`)
	expect.equal(copy.Humanoid:GetState(), Enum.HumanoidStateType.Running, peer.name)
end

local function fall(seed, victim, place, impact, scale)
	local random, knockedDown = World.random(seed), seed % 7 < 4
	local turn, latency = random:NextNumber(0, 2 * math.pi), random:NextInteger(0, 6) * 0.05
	local way = Vector3.new(math.cos(turn), 0, math.sin(turn))
	local world, Teeter = Game.new({
		physics = true,
		seed = seed,
		floor = false,
		braking = pick({ 750, 150, 3000 }, seed // 3),
	})
	build(world, place, way, scale, random)
	local character
	if victim == "player" then
		character = Game.join(world, { latency = latency, scale = scale }).character
	else
		if victim == "NPC near a player" then
			Game.join(world, { latency = latency, position = -way * 20, scale = scale })
		end
		character = world:spawn({ scale = scale })
	end
	world:step(1)
	world:settle()
	local expectRestored, states =
		Game.remember(world, character), Game.states(world.server, character)

	local joints = Sight.joints(character)
	Teeter.Hit(character, {
		Impact = impact,
		Direction = way,
		Part = joints[random:NextInteger(1, #joints)].Part1,
		Intensity = random:NextNumber(1, 2),
		PoiseDamage = if knockedDown then KNOCKDOWN else 0,
	})
	if not knockedDown then
		Teeter.Begin(character, way, { Preset = "Heavy", Intensity = 2, Seed = seed })
	end

	-- A throw may give any speed at first, and a shove as much as its preset allows, to scale.
	-- Later, only gravity may add to that.
	local thrownUntil = world.now + latency + 0.1
	local shoved = Teeter.Presets.Heavy.MaxWalkSpeed * scale
		+ (if place == "platform" then CARRIED else 0)
	local excess, energy = Sight.worst(), 0
	local function look()
		local copy = world:owner(character):find(character)
		local speed = Game.velocity(copy).Magnitude
		local height = 2 * world.server.workspace.Gravity * copy.PrimaryPart.Position.Y
		if knockedDown and world.now < thrownUntil then
			energy = math.max(energy, speed ^ 2 + height)
		elseif Teeter.GetState(character) == Game.STAGGERING then
			energy = shoved ^ 2 + height
		end
		local allowed = math.max(FASTEST, math.sqrt(math.max(energy - height, 0)) * 1.1)
		excess.note(speed - allowed, `{string.format("%.2f", world.now)} s, over {allowed // 1}`)
	end
	Sight.throughout(world, character, look)
	if not table.find(states, Game.RAGDOLL) then -- a wall can catch a stumble
		Teeter.Ragdoll(character)
		Sight.throughout(world, character, look)
	end
	world:settle()
	assert(table.find(states, Game.RAGDOLL), "it never fell")
	excess.atMost(0, "studs/s too fast")
	for _, peer in Game.peers(world) do
		expectStanding(peer, character, scale)
	end
	expectRestored()
end

cases["seeded falls end standing and restored, and nobody is flung"] = function()
	Sight.trials(100, { 3, 14, 55 }, function(seed)
		local victim, scale = pick(VICTIMS, seed), pick(SCALES, seed)
		local place, impact = pick(PLACES, seed), pick(IMPACTS, seed // 5)
		local ok, problem = pcall(fall, seed, victim, place, impact, scale)
		assert(ok, `{victim}, {place}, {impact}, size {scale}: {problem}`)
	end)
end

cases["a get-up or a crawl starts from the pose that the body lies in"] = function()
	Sight.trials(12, { 1, 9 }, function(number)
		local subject = Subject.new(number)
		local world, Teeter, character = subject.world, subject.Teeter, subject:spawn(Vector3.zero)
		Teeter.Configure({ DriverRange = 0 })
		Teeter.Ragdoll(character, { Duration = 2, Velocity = subject:anyWay() * 25 })
		if number > 6 then
			Teeter.Hold(character, { CrawlSpeed = 3 })
		end
		world:step(1.9)
		local own, moved, last, frames = subject:own(), Sight.worst(), {}, 0
		local controller = world:owner(character).Teeter.GetController(own)
		world:stepUntil(function()
			for _, joint in Body.joints(own) do
				local part = Body.partsOf(joint)
				local place = own.HumanoidRootPart.CFrame:PointToObjectSpace(part.Position)
				moved.note((place - (last[part] or place)).Magnitude, part.Name)
				last[part] = place
			end
			frames += if controller.Mode == "Rising" or controller.Mode == "Crawling" then 1 else 0
			return frames == 4
		end, 3)
		moved.atMost(0.2, "studs moved in a frame")
	end)
end

cases["a death with no push topples, settles and freezes"] = function()
	Sight.trials(12, { 1, 12 }, function(seed)
		local victim, scale = pick(VICTIMS, seed), pick(SCALES, seed)
		local world, Teeter = Game.new({ physics = true, seed = seed })
		Teeter.Configure({ RagdollOnDeath = true })
		local position = if victim == "player" then nil else Vector3.xAxis * 20
		local client = victim ~= "NPC"
			and Game.join(world, { latency = 0.1, scale = scale, position = position })
		local character = if victim == "player"
			then client.character
			else world:spawn({ scale = scale })
		world:step(0.5 + seed / 60)
		character.Humanoid.Health = 0
		world:step(1.5 * math.sqrt(scale) + 0.3)
		assert(character.Head.Position.Y < 2 * scale, `the {victim} of size {scale} is still up`)
		world:stepUntil(function()
			return Teeter.GetController(character).Mode == "Frozen"
		end, 8)
		world:step(1)
		for _, peer in Game.peers(world) do
			local copy = peer:find(character)
			expect.near((Sight.gap(copy)), 0, 0.1 * scale, `the widest joint on {peer.name}`)
			for _, joint in Sight.joints(copy) do
				local limb = joint.Part1
				expect.equal(limb.Anchored, false, limb.Name)
				expect.near(limb.Position.Y, scale, scale, `the height of {limb.Name}`)
				expect.near(limb.Position, character[limb.Name].Position, 0.05, limb.Name)
			end
		end
	end)
end

cases["a thrown NPC keeps its owner, and stays limp, until it lands"] = function()
	local world, Teeter = Game.new({ physics = true })
	Game.join(world, { latency = 0.1, position = Vector3.xAxis * 15 })
	local npc = world:spawn()
	world:step(0.5)
	Teeter.Ragdoll(npc, { Velocity = Vector3.new(0, 110, 20), Duration = 0.3 })
	local thrownAt = world.now
	world:stepUntil(function()
		return npc.PrimaryPart.Position.Y > 5
	end, 1)
	local owner = world:owner(npc)
	world:stepUntil(function()
		local when = `{string.format("%.2f", world.now - thrownAt)} s into its flight`
		expect.equal(world:owner(npc).name, owner.name, `the owner {when}`)
		expect.equal(Teeter.GetState(npc), Game.RAGDOLL, `the state {when}`)
		return npc.PrimaryPart.Position.Y < 3
	end, 3)
	Game.await(world, npc, Game.IDLE)
end

-- A player who has been limp for half a second, with an onlooker. Returns the owner's copy.
local function fallen(options, prepare)
	local world, Teeter = Game.new({ physics = true })
	local victim = Game.join(
		world,
		{ latency = 0.05, singleCollider = options.singleCollider, rig = options.rig }
	)
	local onlooker = Game.join(world, { latency = 0.05, position = Vector3.xAxis * 15 })
	if prepare then
		prepare(victim.character, onlooker, world)
	end
	world:step(0.5)
	Teeter.Ragdoll(
		victim.character,
		{ Preset = options.preset, Velocity = options.throw, Duration = 0 }
	)
	world:step(0.5)
	return victim:find(victim.character), world, victim.character
end

local function getUp(world, character)
	world.server.Teeter.Recover(character)
	Game.await(world, character, Game.IDLE)
	world:step(1)
end

cases["a fall gives its owner a human anatomy, and replicates no instance"] = function()
	local traffic
	local copy, world, character = fallen({ rig = "R15" }, function(_, onlooker)
		traffic = onlooker:traffic()
	end)
	local total = 0
	for _, joint in Sight.joints(copy) do
		total += joint.Part1.AssemblyMass
	end
	expect.near(
		copy.LeftUpperLeg.AssemblyMass / total,
		0.1416,
		0.002,
		"a thigh's share of the mass"
	)
	expect.near(Body.part(copy, "LeftHand").AssemblyMass / total, 0.0061, 0.002, "a hand's")
	getUp(world, character)
	expect.equal({ added = traffic.added, removed = traffic.removed }, { added = 0, removed = 0 })
end

cases["Impacted reaches every peer, once for each landing"] = function()
	local heard = {}
	local _, world = fallen({ throw = Vector3.new(0, 60, 20) }, function(_, _, joined)
		for _, peer in Game.peers(joined) do
			heard[peer.name] = Game.collect(peer.Teeter.Impacted)
		end
	end)
	world:step(2.5)
	local counts = { Server = #heard.Server, Player1 = #heard.Player1, Player2 = #heard.Player2 }
	local landings = math.max(counts.Player1, 1)
	expect.equal(counts, { Server = landings, Player1 = landings, Player2 = landings })
end

cases["sockets keep the rig's own friction when Anatomical is off"] = function()
	local function sockets(character)
		local found = {}
		for _, limb in character:GetChildren() do
			table.insert(found, limb:FindFirstChildOfClass("BallSocketConstraint"))
		end
		return found
	end
	local copy = fallen({ rig = "R15", preset = { Anatomical = false } }, function(character)
		for _, socket in sockets(character) do
			socket.MaxFrictionTorque = 32
		end
	end)
	expect.equal(#Sight.loose(copy), 14)
	for _, socket in sockets(copy) do
		expect.equal(socket.MaxFrictionTorque, 32, socket.Name)
	end
end

cases["a Single Collider avatar falls on its limbs, and gets its box back"] = function()
	local touched, expectRestored = {}, nil
	local options = { rig = "R15", singleCollider = true, throw = Vector3.new(0, 10, 20) }
	local copy, world, character = fallen(options, function(victim, _, joined)
		expectRestored = Game.remember(joined, victim)
		joined:owner(victim):find(victim).Box.Touched:Connect(function(part)
			touched[part.Name] = true
		end)
	end)
	world:step(2)
	expect.near(Body.part(copy, "LowerTorso").Position.Y, 0.5, 0.2, "the height of the pelvis")
	expect.equal(touched, {}, "what the box met")
	for _, joint in Sight.joints(copy) do
		expect.near(joint.Part1.Position.Y, 1, 0.9, `the height of {joint.Part1.Name}`)
	end
	getUp(world, character)
	expectRestored()
	expectStanding(world.clients[1], character, 1)
end

return cases

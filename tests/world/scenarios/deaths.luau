-- Death ragdolls, corpses and crowds.

local Body = require("../Body")
local Game = require("../Game")
local Meddle = require("../Meddle")
local World = require("../engine/World")
local expect = require("../expect")

local Enum, Vector3 = World.Enum, World.Vector3
local HumanoidState = Enum.HumanoidStateType
local IDLE, STAGGERING, RAGDOLL, RECOVERING = 0, 1, 2, 3

local cases = {}

local KILLS = {
	TakeDamage = function(_, character)
		character.Humanoid:TakeDamage(1000)
	end,
	Health = function(_, character)
		character.Humanoid.Health = 0
	end,
	DeadState = function(_, character)
		character.Humanoid:ChangeState(HumanoidState.Dead)
	end,
	Reset = function(client, character)
		client:find(character).Humanoid:ChangeState(HumanoidState.Dead)
	end,
}

local function isFrozen(Teeter, character)
	return Teeter.GetController(character).Mode == "Frozen"
end

local function spawnRow(world, count, x)
	local npcs = {}
	for place = 1, count do
		npcs[place] = world:spawn({ position = Vector3.new(x, 0, 3 * (place - count / 2)) })
	end
	world:settle()
	return npcs
end

cases["any death, from any state, before or after the hit, is one ragdoll with its push"] = function()
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = true })
	local client = Game.join(world)
	for way, kill in KILLS do
		for _, state in { IDLE, STAGGERING, RAGDOLL, RECOVERING } do
			for _, hitFirst in { true, false } do
				local label = `{way} in state {state}, hit {if hitFirst then "first" else "after"}`
				world:respawn(client)
				local character = if way == "Reset" then client.character else world:spawn()
				world:settle()
				local joints = #Body.joints(character)
				Game.bringTo(world, character, state)
				local seen, from = Game.states(client, character), character:GetPivot().X
				local hit = { Direction = Vector3.new(1, 0.5, 0), Intensity = 4, PoiseDamage = 1 }
				if hitFirst then
					Teeter.Hit(character, hit)
				end
				kill(client, character)
				if not hitFirst then
					Teeter.Hit(character, hit)
				end
				world:step(if way == "Reset" then 4 / 60 else 2 / 60)
				for _, peer in Game.peers(world) do
					local copy = peer:find(character)
					local movers = Game.count(copy, "LinearVelocity")
						+ Game.count(copy, "AlignOrientation")
					expect.equal({ peer.Teeter.GetState(copy), movers }, { RAGDOLL, 0 }, label)
				end
				local fastest = 0
				for _ = 1, 30 do
					fastest =
						math.max(fastest, Game.velocity(world:owner(character):find(character)).X)
					world:step()
				end
				expect.near(fastest, 50, 8, label)
				assert(character:GetPivot().X > from + 5, label)
				expect.equal(seen, if state == RAGDOLL then {} else { RAGDOLL }, label)
				expect.equal(#Body.joints(character), joints, label)
				character:Destroy()
			end
		end
	end
end

cases["a death is left to the game unless it opts in, and opting out gives all back"] = function()
	local world, Teeter = Game.new()
	local npc, old, victim = world:spawn(), world:spawn({ rig = "Mesh" }), world:spawn()
	local unchanged, untouched = Game.remember(world, npc), Game.remember(world, old)
	Teeter.Configure({ RagdollOnDeath = true })
	assert(not npc.Humanoid.BreakJointsOnDeath)
	untouched()
	Teeter.Configure({ RagdollOnDeath = false })
	unchanged()

	victim.Humanoid.Health = 0
	expect.equal(Teeter.Hit(victim).Outcome, "Nothing")
	world:step(0.5)
	assert(
		Teeter.GetState(victim) == IDLE and not Teeter.Ragdoll(victim) and not Teeter.CanAct(victim)
	)
end

cases["corpses freeze and cost little, the oldest go first, and a player's stays"] = function()
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = true, MaxCorpses = 10 })
	local client = Game.join(world)
	local npcs = spawnRow(world, 40, 20)
	client.character.Humanoid.Health = 0
	for _, npc in npcs do
		npc.Humanoid:Move(Vector3.xAxis)
	end
	world:step(0.3)
	for _, npc in npcs do
		npc.Humanoid.Health = 0
		world:step()
	end
	world:step(3)
	for place, npc in npcs do
		expect.equal(npc.Parent ~= nil, place > 30)
	end
	assert(isFrozen(Teeter, npcs[40]) and not npcs[40].HumanoidRootPart.Anchored)
	assert(npcs[40]:GetPivot().Y < 1.5 and isFrozen(Teeter, client.character))
	expect.equal(#client.Teeter.GetCharacters(), 11)

	local traffic = client.up.calls + client.down.calls
	local tallies = { world.server:watch(npcs[40]), client:watch(client:find(npcs[40])) }
	world:step(1)
	local server, other = tallies[1], tallies[2]
	assert(server.reads + server.calls <= 4 * 4, "four checks of the root's velocity and owner")
	expect.equal(server.writes + other.reads + other.writes + other.calls, 0)
	expect.equal(client.up.calls + client.down.calls, traffic)

	local from = npcs[40]:GetPivot().X
	Teeter.Hit(npcs[40], { Impact = "Explosion", Direction = Vector3.xAxis })
	world:step(4)
	assert(npcs[40]:GetPivot().X > from + 5 and isFrozen(Teeter, npcs[40]), "moved, refrozen")
end

cases["a frozen corpse is as new when revived in place, or pooled"] = function()
	for _, pooled in { false, true } do
		local world, Teeter = Game.new()
		Teeter.Configure({ RagdollOnDeath = true })
		Game.join(world, { latency = 0.05 })
		local npc = world:spawn()
		world:settle()
		local unchanged, recovered = Game.remember(world, npc), Game.collect(Teeter.Recovered)
		for _ = 1, 2 do
			Teeter.Hit(npc, { Impact = "Arrow" })
			npc.Humanoid.Health = 0
			world:stepUntil(function()
				return isFrozen(Teeter, npc)
			end, 5)
			if pooled then
				npc.Parent = world.server.game.ServerStorage
				world:settle()
			end
			npc.Humanoid.Health = 100
			Teeter.Reset(npc)
			npc.Parent = world.server.workspace
			world:step(1)
			expect.equal(npc.Humanoid:GetState(), HumanoidState.Running, `pooled: {pooled}`)
			assert(Teeter.CanAct(npc) and Teeter.GetPoise(npc):GetPoiseFraction() == 1)
			unchanged()
		end
		expect.equal(recovered, {})
	end
end

cases["a body at the top of its arc is not settled"] = function()
	local world, Teeter = Game.new()
	world.server.workspace.Gravity = 2
	local npc = world:spawn()
	Teeter.Ragdoll(npc, { Velocity = Vector3.new(0, 8, 0) })
	npc.Humanoid.Health = 0
	world:stepUntil(function()
		return isFrozen(Teeter, npc)
	end, 20)
	assert(npc:GetPivot().Y < 1.5)
end

cases["a bomb in a crowd: a driver's cap, a budget, and the same outcomes"] = function()
	local function bomb(budget)
		local world, Teeter = Game.new({ rig = "R15" })
		Teeter.Configure({ MaxSimulated = budget, MaxPerDriver = 5, SoftUpperBody = true })
		local client = Game.join(world)
		local npcs, fell = spawnRow(world, 40, 10), {}
		Teeter.Fell:Connect(function(npc)
			fell[table.find(npcs, npc)] = true
		end)
		for place, npc in npcs do
			if place % 4 == 0 then
				Teeter.Hit(npc, { Impact = "Explosion", Direction = Vector3.xAxis })
			else
				Teeter.Begin(npc, Vector3.xAxis, { Intensity = 1.6, Seed = place })
			end
		end
		world:step(0.4)
		local driven, loose = 0, 0
		for _, npc in npcs do
			driven += if world:owner(npc) == client then 1 else 0
			loose += if Body.isLoose(npc, "Waist") then 1 else 0
			assert(Teeter.IsStaggering(npc))
		end
		expect.equal({ driven, loose }, { 5, math.min(budget, 40) })
		world:stepUntil(function()
			return #Teeter.GetCharacters() == 0
		end, 12)
		return fell
	end
	expect.equal(bomb(10), bomb(100))
end

cases["a client does less pose work at a distance, and reports the same state"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { character = false })
	local work = {}
	for place, distance in { 20, 150, 400 } do
		local npc = world:spawn({ position = Vector3.new(distance, 0, 0), rig = "R15" })
		world:settle()
		Teeter.Begin(npc, nil, { Seed = 4 })
		world:step(0.2)
		local tally = client:watch()
		world:step(0.5)
		tally.stop()
		work[place] = { tally.written.Transform or 0, tally.raycasts }
		expect.equal(client.Teeter.GetState(client:find(npc)), STAGGERING)
		npc:Destroy()
	end
	assert(work[2][1] < work[1][1] and work[2][2] < work[1][2])
	assert(work[2][2] <= 15, "a ray for the floor on every other frame, and none for the feet")
	expect.equal(work[3], { 0, 0 })
end

local function fastest(world, character, frames)
	local most = 0
	for _ = 1, frames do
		world:step()
		most = math.max(most, Game.velocity(world:owner(character):find(character)).X)
	end
	return most
end

cases["a knockdown that kills is thrown once"] = function()
	local function throw(kills)
		local world, Teeter = Game.new()
		Teeter.Configure({ RagdollOnDeath = true })
		local npc = world:spawn()
		world:step()
		Teeter.Hit(npc, { Direction = Vector3.new(1, 0.5, 0), Intensity = 4, PoiseDamage = 500 })
		if kills then
			npc.Humanoid:TakeDamage(1000)
		end
		return fastest(world, npc, 10)
	end
	expect.near(throw(true), throw(false), 2)
end

cases["an NPC that is spawned and ragdolled in one frame still keeps its joints at death"] = function()
	local world, Teeter = Game.new({ signals = "Deferred" })
	local template = world:spawn()
	local joints = #Body.joints(template)
	template.Parent = world.server.game.ServerStorage
	Teeter.Configure({ RagdollOnDeath = true })
	world:step()
	local npc = world.server:run(function()
		template.Parent = world.server.workspace
		Teeter.Ragdoll(template, { Duration = 1 })
		return template
	end)
	Game.await(world, npc, IDLE)
	npc.Humanoid:ChangeState(HumanoidState.Dead)
	world:step(0.5)
	expect.equal({ #Body.joints(npc), Teeter.GetState(npc) }, { joints, RAGDOLL })
end

cases["a death ragdoll does not take the preset of a reaction long past"] = function()
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = true })
	local npc = world:spawn()
	world:step()
	Teeter.Ragdoll(npc, { Preset = { Anatomical = false } })
	Teeter.Stop(npc)
	world:step(5)
	npc.Humanoid.Health = 0
	world:step(0.1)
	expect.equal(
		Game.count(Game.anatomy(world.server), "TorsionSpringConstraint"),
		#Body.joints(npc) - 1
	)
end

cases["a corpse that freezes stays limp for its owner"] = function()
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = true })
	local client = Game.join(world, { latency = 0.05, skew = 0.1 })
	local own = client:find(client.character)
	client.character.Humanoid.Health = 0
	world:step(5)
	assert(isFrozen(client.Teeter, own))
	assert(Body.isLoose(own, "LeftKnee"), "its joints went back to the Animator")
end

cases["an NPC whose Dead state is disabled dies by its health, and is revived"] = function()
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = true })
	local npc = world:spawn()
	npc.Humanoid:SetStateEnabled(HumanoidState.Dead, false)
	world:step(0.1)
	npc.Humanoid.Health = 0
	world:step(3)
	expect.equal(
		{ isFrozen(Teeter, npc), npc.Humanoid:GetState() },
		{ true, HumanoidState.Physics }
	)
	npc.Humanoid.Health = 100
	Teeter.Reset(npc)
	world:step(1)
	expect.equal({ Teeter.CanAct(npc), npc.Humanoid:GetState() }, { true, HumanoidState.Running })
end

cases["a hit in the frame of a revival lands on the living"] = function()
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = true })
	local npc = world:spawn()
	world:step(0.1)
	npc.Humanoid.Health = 0
	world:step(3)
	npc.Humanoid.Health = 100
	Teeter.Reset(npc)
	expect.equal(Teeter.Hit(npc).Outcome, "Held")
	world:step(1)
	assert(Teeter.CanAct(npc))
end

cases["a corpse does not anchor what it is welded to, and freezes once it is put down"] = function()
	for _, priority in { 0, 127 } do
		local world, Teeter = Game.new()
		Teeter.Configure({ RagdollOnDeath = true })
		local npc, size = world:spawn(), Vector3.new(10, 1, 10)
		local cart = world:block(World.CFrame.new(0, 0.5, 0), size, { Anchored = false })
		cart.RootPriority = priority
		local putDown = Meddle.weldTo(world, npc, cart, World.CFrame.new(0, 3, 0))
		world:step(0.5)
		npc.Humanoid.Health = 0
		world:step(7)
		expect.equal((cart:CanSetNetworkOwnership()), true, "the cart is free")
		putDown()
		world:step(7)
		assert(isFrozen(Teeter, npc), "frozen")
	end
end

return cases

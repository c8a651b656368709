-- Lag, streaming and hand-overs: the server decides, and everyone ends up agreeing.

local Body = require("../Body")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3
local IDLE, STAGGERING, RAGDOLL, RECOVERING = 0, 1, 2, 3

local LONG = { BalanceDrain = 0, MisstepChance = 0, MinDuration = 5 }

local cases = {}

-- A Heavy shove, weaved through by the driver. Returns the server's ending once all agree on it.
local function steered(world, driver, ended, seed, steering)
	table.clear(ended)
	world.server.Teeter.Begin(driver.character, Vector3.xAxis, { Preset = "Heavy", Seed = seed })
	local began = world.now
	world:stepUntil(function()
		local angle = math.sin(5 * (world.now - began) + seed)
		driver:walk(steering and Vector3.new(math.cos(angle), 0, math.sin(angle)) or nil)
		return ended[1] and ended[2] and ended[3]
	end, 12)
	expect.equal(ended[2], ended[1], "the driver")
	expect.equal(ended[3], ended[1], "the observer")
	local ending = ended[1]
	Game.restart(world, driver)
	return ending
end

cases["every peer's replay of a steered stumble ends alike, up to 300 ms away"] = function()
	for _, link in { { 0, 60, 60 }, { 0.05, 144, 30 }, { 0.15, 30, 240 }, { 0.3, 60, 75 } } do
		local latency, fps, observerFps = link[1], link[2], link[3]
		local world = Game.new()
		local driver = Game.join(world, { latency = latency, jitter = latency / 20, fps = fps })
		Game.join(world, { latency = 0.3 - latency, fps = observerFps })
		local ended = Game.endings(world, driver.character)
		local bent = 0
		for seed = 1, 3 do
			local unsteered = steered(world, driver, ended, seed, false)
			local ending = steered(world, driver, ended, seed, true)
			bent += if ending[3] ~= unsteered[3] then 1 else 0
		end
		expect.equal(bent, 3, `steering counts at {latency} s`)
	end
end

cases["input that comes too late is dropped, and all converge on the server"] = function()
	local world = Game.new()
	local driver = Game.join(world, { latency = 0.6 })
	Game.join(world, { latency = 0.05 })
	local ended = Game.endings(world, driver.character)
	for seed = 1, 3 do
		local unsteered = steered(world, driver, ended, seed, false)
		expect.equal(steered(world, driver, ended, seed, true), unsteered)
	end
	driver.latency, driver.jitter = 0.25, 0.4
	for seed = 1, 3 do
		steered(world, driver, ended, seed, true)
	end
end

cases["a driver falls on its own verdict, without waiting for the round trip"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { latency = 0.2 })
	local own = client:find(client.character)
	Teeter.Begin(client.character, nil, { Intensity = 5 })
	world:stepUntil(function()
		return Body.isLoose(own, "LeftKnee")
	end, 2)
	world:step(2 / 60) -- through FallingDown; each ChangeState takes effect a frame later
	expect.equal(own.Humanoid:GetState(), Enum.HumanoidStateType.Physics)
	expect.equal(Teeter.GetState(client.character), STAGGERING)
	expect.equal(client.Teeter.GetState(own), STAGGERING)
end

cases["Ragdoll and then Recover within the latency: one entry and one exit each"] = function()
	for _, skew in { -0.5, 0, 0.5 } do
		local world, Teeter = Game.new()
		local victim = Game.join(world, { latency = 1, skew = skew })
		Game.join(world, { latency = 1, skew = -skew })
		local unchanged, seen = Game.remember(world, victim.character), {}
		for place, peer in Game.peers(world) do
			seen[place] = Game.states(peer, victim.character)
		end
		Teeter.Ragdoll(victim.character)
		world:step(0.2)
		Teeter.Recover(victim.character)
		world:step(7)
		for place in Game.peers(world) do
			expect.equal(seen[place], { RAGDOLL, RECOVERING, IDLE })
		end
		unchanged()
	end
end

local function expectDrawn(world, client, character)
	local copy, Teeter = client:find(character), world.server.Teeter
	expect.equal(client.Teeter.GetState(copy), Teeter.GetState(character))
	expect.equal(copy:GetAttribute(Teeter.ATTRIBUTE), Teeter.GetState(character))
	assert(not Game.joint(copy, "LeftElbow").Transform:FuzzyEq(CFrame.identity, 0.01), "posed")
end

cases["a late joiner picks up each state where it is"] = function()
	for _, state in { STAGGERING, RAGDOLL, RECOVERING } do
		local world, Teeter = Game.new()
		local owner = Game.join(world)
		local unchanged = Game.remember(world, owner.character)
		if state == STAGGERING then
			owner:walk(Vector3.xAxis)
			Teeter.Begin(owner.character, nil, { Preset = LONG })
			world:step(1)
		else
			Game.bringTo(world, owner.character, state)
		end
		local late = Game.join(world, { latency = 0.05 })
		world:step(0.1)
		expectDrawn(world, late, owner.character)
		local ended = Game.endings(world, owner.character)
		Game.await(world, owner.character, IDLE)
		world:settle()
		expect.equal(ended[3], ended[1])
		expect.equal(late.Teeter.GetCharacters(), {})
		unchanged()
	end
end

cases["a model that streams in late, in parts, or out and in again"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { latency = 0.05 })
	local npc = world:spawn()
	Teeter.KeepOnServer(npc, true)
	world:settle()
	local unchanged = Game.remember(world, npc)
	client:streamOut(Body.part(npc, "LeftLowerArm"))
	client:streamOut(Body.part(npc, "LowerTorso"))
	client:streamOut(npc)
	world:settle()

	Teeter.Begin(npc, nil, { Preset = LONG })
	world:step(0.5)
	client:streamIn(npc)
	world:step(0.5)
	expect.equal(client.Teeter.GetState(client:find(npc)), STAGGERING)
	client:streamIn(Body.part(npc, "LowerTorso"))
	world:step(0.2)
	client:streamIn(Body.part(npc, "LeftLowerArm"))
	world:step(0.3)
	expectDrawn(world, client, npc)

	client:streamOut(npc)
	world:settle()
	expect.equal(client.Teeter.GetCharacters(), {})
	Teeter.Ragdoll(npc)
	client:streamIn(npc)
	world:step(0.6)
	expectDrawn(world, client, npc)

	client:streamOut(npc)
	Game.await(world, npc, IDLE)
	client:streamIn(npc)
	world:step(0.6)
	expect.equal(client.Teeter.GetCharacters(), {})
	unchanged()
end

cases["a driver that leaves or stalls is replaced within a second"] = function()
	for _, state in { STAGGERING, RAGDOLL } do
		for _, leaves in { true, false } do
			local world, Teeter = Game.new()
			local near = Game.join(world, { latency = 0.05 })
			local far = Game.join(world, { latency = 0.05, position = Vector3.new(40, 0, 0) })
			local npc = world:spawn({ position = Vector3.new(5, 0, 0) })
			world:settle()
			local before = Body.snapshot(world.server, npc)
			if state == STAGGERING then
				Teeter.Begin(npc, nil, { Preset = LONG })
			else
				Teeter.Ragdoll(npc)
			end
			world:step(1.5)
			expect.equal(Teeter.GetController(npc).Driver, near.player)
			if leaves then
				world:leave(near)
			else
				near:hitch(math.huge)
			end
			world:step(1)
			expect.equal(Teeter.GetState(npc), state)
			expect.equal(Teeter.GetController(npc).Driver, far.player)
			expect.equal(world:owner(npc), far)

			world:leave(far)
			world:step(0.1)
			expect.equal(world:owner(npc), world.server)
			Game.await(world, npc, IDLE)
			world:step(0.5)
			expect.near(npc.HumanoidRootPart.Position.Y, 3, 0.1)
			expect.equal(World.diff(before, Body.snapshot(world.server, npc)), {})
		end
	end
end

cases["a player with a negative UserId can drive"] = function()
	local world, Teeter = Game.new({ studio = true })
	local client, npc = Game.join(world, { userId = -1 }), world:spawn()
	world:settle()
	Teeter.Begin(npc, Vector3.xAxis, { Preset = LONG })
	world:step(2)
	expect.equal(client.Teeter.GetController(client:find(npc)).Driver.UserId, -1)
	assert(npc:GetPivot().X > 4)
end

cases["a reaction takes few bytes, and one remote call a player in a frame"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world)
	local npcs = {}
	for place = 1, 20 do
		npcs[place] = world:spawn({ position = Vector3.new(200 + 5 * place, 0, 0) })
	end
	world:settle()
	local payloads = Game.collect(client.game:FindFirstChild("TeeterRemote", true).OnClientEvent)
	for _, npc in npcs do
		Teeter.Begin(npc, nil, { Preset = LONG })
	end
	world:step(1)
	Teeter.Ragdoll(npcs[1])
	world:step(1)
	expect.equal(#payloads, 2)
	assert(buffer.len(payloads[1][1]) <= 32 * #npcs)
	assert(buffer.len(payloads[2][1]) <= 12)
end

cases["one who stops driving still sees a limp body"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { latency = 0.1 })
	local npc = world:spawn({ position = Vector3.new(5, 0, 0) })
	world:settle()
	Teeter.Begin(npc, nil, { Intensity = 5, Preset = { RagdollDuration = 0 } })
	world:step(2)
	client:hitch(1)
	world:step(3)
	assert(not Teeter.GetController(npc).Driver and Body.isLoose(npc, "LeftKnee"))
	assert(Body.isLoose(client:find(npc), "LeftKnee"), "its legs are stiff here")
end

cases["the server's verdict is the same at any frame rate, and with jitter"] = function()
	local function play(fps, jitter)
		local world, Teeter = Game.new({ fps = fps })
		local random, results = World.random(fps), {}
		for seed = 1, 10 do
			local npc = world:spawn()
			local ended = Game.endings(world, npc)
			Teeter.Begin(npc, Vector3.xAxis, { Intensity = 1.6, Seed = seed })
			world:stepUntil(function()
				world.server.fps = if jitter then random:NextNumber(20, 240) else fps
				return ended[1]
			end, 10)
			results[seed] = ended[1]
			npc:Destroy()
		end
		return results
	end
	local usual = play(60)
	for _, fps in { 30, 144, 240 } do
		expect.equal(play(fps), usual, `{fps} fps`)
	end
	expect.equal(play(60, true), usual, "with jitter")
end

return cases

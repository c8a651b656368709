-- The API that a game written for Stagger uses, with Teeter installed under that name.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3
local IDLE, STAGGERING, RAGDOLL, RECOVERING = 0, 1, 2, 3

local cases = {}

local function new(options)
	return Game.new(options, "Stagger")
end

-- Runs `test` on a player's character, on an NPC that a player drives and on one that nobody does.
local function forEachVictim(test)
	for _, victim in { "player", "near NPC", "far NPC" } do
		local world, Stagger = new()
		local driver = Game.join(world, { latency = 0.05 })
		Game.join(world, { latency = 0.08, position = Vector3.new(30, 0, 0) })
		local character = driver.character
		if victim ~= "player" then
			local x = if victim == "near NPC" then -10 else -200
			character = world:spawn({ position = Vector3.new(x, 0, 0) })
		end
		world:settle()
		test(world, Stagger, character, if victim == "far NPC" then world.server else driver)
	end
end

cases["a light shove is stumbled out, the way it was given"] = function()
	forEachVictim(function(world, Stagger, character, driver)
		local unchanged, from = Game.remember(world, character), character:GetPivot()
		local seen, recovered = {}, {}
		for place, peer in Game.peers(world) do
			seen[place] = Game.states(peer, character)
			recovered[place] = Game.collect(peer.Teeter.Recovered)
		end

		Stagger.Configure({ SoftUpperBody = true })
		assert(Stagger.Begin(character, Vector3.new(0, 5, 3), { Preset = "Light", Seed = 4 }))
		world:step(0.3)
		for _, peer in Game.peers(world) do
			local copy = peer:find(character)
			local controller = peer.Teeter.GetController(copy)
			expect.equal(peer.Teeter.GetCharacters(), { copy })
			expect.equal(
				{ copy:GetAttribute("StaggerState"), copy:HasTag("Staggering") },
				{ 1, true }
			)
			expect.equal(controller.State, STAGGERING)
			expect.equal(controller.Driver, driver.player and peer:find(driver.player))
			assert(controller.Config == peer.Teeter.Presets.Light)
			assert(controller.Balance.Balance > 0.5 and peer.Teeter.IsStaggering(copy))
			assert(not Game.joint(copy, "Waist").IsKinematic, "the upper body is soft")
			assert(Game.joint(copy, "LeftKnee").IsKinematic, "the legs are not")
		end
		expect.near(Game.joint(driver:find(character), "Waist").AngularStrength, 0.3, 0.02)

		Game.await(world, character, IDLE)
		world:settle()
		local moved = from:ToObjectSpace(character:GetPivot())
		assert(moved.Z > 2 and moved.Z < 6, `stumbled backward {moved.Z} studs`)
		expect.near(moved.Rotation, CFrame.identity, 0.01, "still facing the hit")
		for place, peer in Game.peers(world) do
			expect.equal(seen[place], { STAGGERING, RECOVERING, IDLE })
			expect.equal(recovered[place], { { peer:find(character) } })
			expect.equal(peer.Teeter.GetCharacters(), {})
		end
		unchanged()
	end)
end

cases["a heavy shove falls, lies and gets up"] = function()
	forEachVictim(function(world, Stagger, character, driver)
		local unchanged = Game.remember(world, character)
		local seen, fell = Game.states(world.clients[2], character), Game.collect(Stagger.Fell)
		Stagger.Begin(character, Vector3.new(0, 0, -1), { Preset = "Heavy", Intensity = 2 })
		Game.await(world, character, RAGDOLL)
		world:step(1.5)

		local driven = driver:find(character)
		expect.equal(fell, { { character } })
		expect.equal(driven.Humanoid:GetState(), Enum.HumanoidStateType.Physics)
		assert(Game.joint(driven, "Root").IsKinematic, "Root stays rigid")
		assert(not Game.joint(driven, "LeftKnee").IsKinematic)
		assert(Game.joint(driven, "LeftKneeBallSocket").LimitsEnabled)
		assert(driven.HumanoidRootPart.Position.Y < 1.5, "it lies on the floor")

		expect.near(Game.await(world, character, RECOVERING), 3, 0.1)
		expect.near(Game.await(world, character, IDLE), 1.3, 0.05)
		world:settle()
		world:step(0.25) -- in which an onlooker's pelvis eases back onto its root
		local root = driven.HumanoidRootPart.CFrame
		expect.near(root.Y, 3, 0.1)
		expect.near(root.UpVector, Vector3.yAxis, 0.02)
		expect.equal(driven.Humanoid:GetState(), Enum.HumanoidStateType.Running)
		expect.equal(seen, { STAGGERING, RAGDOLL, RECOVERING, IDLE })
		unchanged()
	end)
end

cases["Ragdoll takes a duration, and 0 waits for Recover"] = function()
	forEachVictim(function(world, Stagger, character)
		assert(Stagger.Ragdoll(character, { Duration = 1.5 }))
		assert(not Stagger.Begin(character), "one who is down cannot stumble")
		expect.near(Game.await(world, character, RECOVERING), 1.5, 0.1)
		assert(Stagger.Ragdoll(character, { Duration = 0 }), "but can be knocked down again")
		world:step(12)
		expect.equal(Stagger.GetState(character), RAGDOLL)
		assert(Stagger.Recover(character))
		expect.near(Game.await(world, character, IDLE), 1.3, 0.05)
		assert(not Stagger.Recover(character) and not Stagger.Stop(character))
	end)
end

cases["with no level direction it stumbles the way it faces"] = function()
	local world, Stagger = new()
	for _, direction in { false, Vector3.zero, Vector3.yAxis } do
		local npc = world:spawn({ heading = math.pi / 2 })
		Stagger.Begin(npc, direction or nil, { Seed = 4 })
		world:step(0.1)
		expect.near(npc.HumanoidRootPart.AssemblyLinearVelocity.Unit, -Vector3.xAxis, 0.01)
	end
end

cases["a shove in the air ragdolls and keeps the push"] = function()
	local world, Stagger = new()
	local npc = world:spawn({ position = Vector3.new(0, 30, 0) })
	assert(Stagger.Begin(npc, Vector3.xAxis))
	expect.equal(Stagger.GetState(npc), RAGDOLL)
	world:step(0.1)
	expect.near(Game.velocity(npc).X, 14, 0.1)

	local stubborn = Stagger.RegisterPreset("Stubborn", "Default", { RagdollInAir = false })
	local other = world:spawn({ position = Vector3.new(0, 90, 0) })
	Stagger.Begin(other, Vector3.xAxis, { Preset = stubborn })
	expect.near(Game.await(world, other, RAGDOLL), stubborn.AirFallTime, 0.05)
end

cases["a runner stumbles onward"] = function()
	local world, Stagger = new()
	local client = Game.join(world)
	client:walk(-Vector3.zAxis)
	world:step(1)
	client:walk(nil)
	Stagger.Begin(client.character, Vector3.xAxis, { Preset = "Light", Seed = 4 })
	world:step(0.08)
	local velocity = client:find(client.character).HumanoidRootPart.AssemblyLinearVelocity
	expect.near(velocity.Z / velocity.X, -16 / 9, 0.1)
end

cases["a second hit only makes it worse, and a stream of them brings it down"] = function()
	local world, Stagger = new()
	local npc = world:spawn()
	local seen = Game.states(world.server, npc)
	Stagger.Begin(npc, Vector3.xAxis)
	Stagger.Begin(npc, Vector3.zAxis)
	expect.near(Stagger.GetController(npc).Balance.Balance, 0.4, 1e-9)
	world:step()
	expect.near(npc.HumanoidRootPart.AssemblyLinearVelocity, Vector3.new(14, 0, 14), 0.2)
	expect.equal(seen, { STAGGERING })
	for _ = 1, 5 do
		Stagger.Begin(npc, Vector3.xAxis)
		world:step(0.05)
	end
	expect.equal(seen, { STAGGERING, RAGDOLL })
end

cases["Disturb costs balance on the server and on the driver, and nowhere else"] = function()
	local world, Stagger = new()
	local driver, observer = Game.join(world), Game.join(world)
	local still = { BalanceDrain = 0, StepBalanceGain = 0, MisstepChance = 0, RecoverBalance = 2 }
	Stagger.Begin(driver.character, nil, { Preset = still })
	for _, case in { { world.server, 0.5 }, { driver, 0.4 }, { observer, 0.4 } } do
		world:step(0.2)
		local peer, expected = case[1], case[2]
		peer.Teeter.GetController(peer:find(driver.character)).Balance:Disturb(0.1, Vector3.xAxis)
		world:step(0.2)
		for _, other in Game.peers(world) do
			local balance = other.Teeter.GetController(other:find(driver.character)).Balance
			expect.near(balance.Balance, expected, 1e-9)
		end
	end
end

cases["the attribute and tag are written before any signal, and listeners may call back"] = function()
	for _, signals in { "Immediate", "Deferred" } do
		local world, Stagger = new({ signals = signals })
		local client = Game.join(world, { latency = 0.05, skew = 0.2 })
		local checked = 0
		for _, peer in Game.peers(world) do
			peer.Teeter.Fell:Once(function(character)
				expect.equal(character:GetAttribute(Stagger.ATTRIBUTE), RAGDOLL)
				assert(character:HasTag(Stagger.TAG))
				checked += 1
			end)
		end
		Stagger.Ragdoll(client.character)
		world:settle()
		expect.equal(checked, 2)

		local npc = world:spawn()
		Stagger.StateChanged:Connect(function(character, state)
			if state == STAGGERING then
				Stagger.Stop(character)
			end
		end)
		local seen = Game.states(world.server, npc)
		Stagger.Begin(npc)
		expect.equal(seen, { STAGGERING, IDLE })
		assert(npc:GetAttribute(Stagger.ATTRIBUTE) == nil and not npc:HasTag(Stagger.TAG))
	end
end

cases["the states are numbered and named as in Stagger"] = function()
	local _, Stagger = new()
	expect.equal(Stagger.State, { Idle = 0, Staggering = 1, Ragdoll = 2, Recovering = 3 })
	expect.equal(
		Stagger.StateNames,
		{ [0] = "Idle", [1] = "Staggering", [2] = "Ragdoll", [3] = "Recovering" }
	)
end

cases["DriverRange decides who simulates an NPC, and its owner is given back"] = function()
	local world, Stagger = new()
	local client = Game.join(world)
	local npc = world:spawn({ position = Vector3.new(50, 0, 0) })
	world:settle()
	expect.equal(Stagger.DriverRange, 128)

	Stagger.Ragdoll(npc)
	expect.equal(npc.HumanoidRootPart:GetNetworkOwner(), client.player)
	Stagger.Stop(npc)
	assert(not npc.HumanoidRootPart:GetNetworkOwner())
	assert(npc.HumanoidRootPart:GetNetworkOwnershipAuto())

	Stagger.DriverRange = 20
	Stagger.Ragdoll(npc)
	world:step(1)
	assert(not Stagger.GetController(npc).Driver)
	expect.throws("DriverRange", function()
		Stagger.DriverRange = -1
	end)

	Stagger.DriverRange = 128
	world:step(0.6)
	expect.equal(Stagger.GetController(npc).Driver, client.player)
	Stagger.KeepOnServer(npc, true)
	world:step(0.6)
	assert(not Stagger.GetController(npc).Driver and not npc.HumanoidRootPart:GetNetworkOwner())
end

cases["a client that lacks a preset, or has other values, warns once and follows"] = function()
	local world, Stagger = new()
	local lacking, differing, agreeing = Game.join(world), Game.join(world), Game.join(world)
	Stagger.RegisterPreset("Icy", Stagger.Presets.Default, { LurchSpeed = 3 })
	differing.Teeter.RegisterPreset("Icy", differing.Teeter.Presets.Default, { LurchSpeed = 30 })
	agreeing.Teeter.RegisterPreset("Icy", agreeing.Teeter.Presets.Default, { LurchSpeed = 3 })
	for _ = 1, 2 do
		Stagger.Begin(differing.character, nil, { Preset = "Icy" })
		world:step(0.1)
	end
	local late = Game.join(world)
	for _, client in { lacking, differing, agreeing, late } do
		local controller = client.Teeter.GetController(client:find(differing.character))
		expect.equal(controller.Config.LurchSpeed, 3)
		expect.equal(#client.warnings, if client == agreeing then 0 else 1)
	end
	assert(string.find(lacking.warnings[1], '"Icy"'))
end

cases["a wrong argument throws at the caller's line and changes nothing"] = function()
	local world = new()
	local client, npc = Game.join(world), world:spawn({ name = "Dummy" })
	world:settle()
	local unchanged = Game.remember(world, npc)
	local function refusal(peer, call)
		return peer:run(`local Stagger = require(game.ReplicatedStorage.Packages.Stagger)\
			local npc, nan = workspace.Dummy, 0 / 0\
			return select(2, pcall(function() {call} end))`)
	end
	for call, advice in
		{
			["Stagger.Begin(nil)"] = "must be a character's Model",
			["Stagger.Begin(npc, Vector3.new(nan, 0, 0))"] = "must be a finite Vector3",
			["Stagger.Begin(npc, nil, { Intensity = -1 })"] = "0 or more",
			["Stagger.Begin(npc, nil, { Intensity = nan })"] = "0 or more",
			["Stagger.Begin(npc, nil, { Seed = math.huge })"] = "Seed",
			["Stagger.Begin(npc, nil, { Preset = 'Hevy' })"] = "Heavy",
			["Stagger.Begin(npc, nil, { intensity = 2 })"] = "Intensity",
			["Stagger.Begin(npc, nil, 'Heavy')"] = "must be a table",
			["Stagger.Ragdoll(npc, { Velocity = 5 })"] = "Velocity",
			["Stagger.Ragdoll(npc, { Duration = -1 })"] = "Duration",
			["Stagger.Hit(npc, { Impact = 'Shotgn' })"] = "Shotgun",
			["Stagger.Hit(npc, { Part = npc })"] = "BasePart",
			["Stagger.Anticipate(npc)"] = "direction",
			["Stagger.ProtectJoints(npc, { 'Nek' })"] = "Neck",
			["Stagger.SetPoiseProfile(npc, 'Bos')"] = "Default",
			["Stagger.Configure({ RagdollOnDeath = true, MaxCorpse = 1 })"] = "MaxCorpses",
			["Stagger.Configure({ SeatPolicy = 'Throw' })"] = "Eject",
			["Stagger.RegisterPreset('Bad', 'Default', { StartBalance = 2 })"] = "StartBalance",
			["Stagger.GetState(npc.Humanoid)"] = "Model",
		}
	do
		local message = refusal(world.server, call)
		assert(string.find(message, advice, 1, true), message)
		assert(string.find(message, ":3: ") and not string.find(message, "_Internal"), message)
	end
	for _, name in { "Begin", "Ragdoll", "Recover", "Stop", "Reset", "Hit", "SetPoiseProfile" } do
		local message = refusal(client, `Stagger.{name}(npc)`)
		assert(string.find(message, `:3: Teeter.{name} works only on the server`), message)
	end
	world:settle()
	unchanged()
end

local TOO_WEAK = [[
	local Stagger = require(game:GetService("ReplicatedStorage").Packages.Stagger)
	Stagger.RegisterPreset("Suspended", Stagger.Presets.Default, {
		StartBalance = 0.85, LurchSpeed = 7, BalanceDrain = 0.2, StepBalanceGain = 0.01,
		RecoverBalance = 2, MaxDuration = math.huge, RagdollDuration = 0,
	})
]]

local BUCKLE = [[
	local Stagger = require(game:GetService("ReplicatedStorage").Packages.Stagger)
	local character = game:GetService("Players").LocalPlayer.Character
	local knee = character.LeftLowerLeg.LeftKnee
	game:GetService("RunService").PreSimulation:Connect(function()
		if Stagger.GetState(character) == Stagger.State.Staggering then
			local sag = 1 - Stagger.GetController(character).Balance.Balance
			character.Humanoid.HipHeight = 2 - 0.6 * sag
			_G.knee, _G.bend = knee.Transform, CFrame.Angles(-sag, 0, 0)
			knee.Transform = _G.bend * knee.Transform
		end
	end)
]]

cases["legs that buckle: the game's edits combine with ours, whichever handler runs first"] = function()
	for _, newestFirst in { false, true } do
		local world, Stagger = new({ newestFirst = newestFirst })
		local client = Game.join(world)
		world.server:run(TOO_WEAK)
		client:run(TOO_WEAK)
		client:run(BUCKLE)
		world:animate(client.character, { LeftKnee = CFrame.Angles(-0.3, 0, 0) })
		Stagger.Begin(client.character, Vector3.xAxis, { Preset = "Suspended", Seed = 4 })
		world:step(2)

		local own, seen = client:find(client.character), client.globals._G
		expect.near(Game.joint(own, "LeftKnee").Transform, seen.bend * seen.knee, 1e-5)
		assert(not seen.knee:FuzzyEq(CFrame.Angles(-0.3, 0, 0), 0.01), "ours was there first")
		assert(own.HumanoidRootPart.Position.Y < 2.9, "the hips sink")
		Game.await(world, client.character, RAGDOLL)
		world:step(10)
		expect.equal(Stagger.GetState(client.character), RAGDOLL)
		assert(own.Humanoid.HipHeight < 1.5, "its HipHeight is the game's to restore")
		expect.equal(client.warnings, {})
	end
end

cases["small Disturb calls add up"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	local still = { BalanceDrain = 0, StepBalanceGain = 0, MisstepChance = 0, RecoverBalance = 2 }
	Teeter.Begin(npc, nil, { Preset = still })
	local before = Teeter.GetController(npc).Balance.Balance
	for _ = 1, 60 do
		Teeter.GetController(npc).Balance:Disturb(0.25 / 60)
		world:step()
	end
	expect.near(before - Teeter.GetController(npc).Balance.Balance, 0.25, 0.03)
end

return cases

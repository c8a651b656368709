-- Whatever kills a character without Teeter kills it with Teeter, with the same ragdoll.

local Game = require("../Game")
local Sight = require("../Sight")
local Subject = require("../Subject")
local World = require("../engine/World")
local expect = require("../expect")

local Enum, Vector3 = World.Enum, World.Vector3

local cases = {}

cases["a player dies below the kill plane, idle or limp, with or without RagdollOnDeath"] = function()
	for _, rig in { "R15", "Motor6D", "R6" } do
		for _, variant in { { false, true }, { true, false }, { true, true } } do
			local isEnabled, isLimp = variant[1], variant[2]
			local world, Teeter = Game.new({ floor = false, rig = rig })
			Teeter.Configure({ RagdollOnDeath = isEnabled })
			local character = Game.join(world, { latency = 0.05 }).character
			local deaths = Game.collect(character.Humanoid.Died)
			assert(not isLimp or Teeter.Ragdoll(character, { Duration = 0 }))
			world:step(3.5)
			local label = `{rig}, RagdollOnDeath = {isEnabled}, limp = {isLimp}`
			expect.equal({ #deaths, character.Humanoid.Health }, { 1, 0 }, label)
		end
	end
end

cases["destroying the Head kills, in any state"] = function()
	for _, rig in { "R15", "Motor6D", "R6" } do
		local world, Teeter = Game.new({ rig = rig })
		Teeter.Configure({ RagdollOnDeath = true })
		for state = Game.IDLE, Game.RECOVERING do
			local npc = world:spawn()
			Game.bringTo(world, npc, state)
			npc.Head:Destroy()
			world:step(0.2)
			local actual = { npc.Humanoid.Health, Teeter.GetController(npc).Mode }
			expect.equal(actual, { 0, "Dead" }, `{rig} in state {state}`)
			npc:Destroy()
		end
	end
end

cases["an NPC whose Humanoid was replaced ragdolls on death"] = function()
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = true })
	local npc = world:spawn()
	world:step(0.2)
	npc.Humanoid:Destroy()
	local humanoid = world.server.Instance.new("Humanoid")
	humanoid.RigType, humanoid.HipHeight, humanoid.Parent = Enum.HumanoidRigType.R15, 2, npc
	world:step(0.2)
	humanoid.Health = 0
	world:step(0.5)
	expect.equal(Teeter.GetState(npc), Game.RAGDOLL)
end

cases["so does one with its own RagdollOnDeath, whose new Humanoid is added first"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	Teeter.Configure({ RagdollOnDeath = true }, npc)
	local previous, humanoid = npc.Humanoid, world.server.Instance.new("Humanoid")
	humanoid.RigType, humanoid.HipHeight, humanoid.Parent = Enum.HumanoidRigType.R15, 2, npc
	world:step(0.1)
	previous:Destroy()
	world:step(0.1)
	humanoid.Health = 0
	world:step(0.5)
	expect.equal(Teeter.GetState(npc), Game.RAGDOLL)
end

cases["a player's corpse is thrown and stays connected as the server takes it"] = function()
	Sight.trials(6, { 2, 4, 6 }, function(trialIndex)
		local subject = Subject.new(trialIndex + trialIndex % 2)
		local world, Teeter = subject.world, subject.Teeter
		Teeter.Configure({ RagdollOnDeath = true })
		local character, npc =
			subject:spawn(Vector3.zero), world:spawn({ position = Vector3.zAxis * 400 })
		world:step(0.2)
		for _, victim in { character, npc } do
			Teeter.Hit(victim, { Impact = "Explosion", Direction = Vector3.xAxis })
			victim.Humanoid.Health = 0
		end
		local jointGap = Sight.worst()
		Sight.during(world, 3, function()
			for _, peer in world.clients do
				jointGap.note(Sight.gap(peer:find(character)), peer.name)
			end
		end)
		local expectedDistance = npc.HumanoidRootPart.Position.X
		expect.near(character.HumanoidRootPart.Position.X, expectedDistance, 0.4 * expectedDistance)
		expect.equal(world:owner(character).name, "Server")
		jointGap.atMost(1, "studs of joint separation on a client")
	end)
end

return cases

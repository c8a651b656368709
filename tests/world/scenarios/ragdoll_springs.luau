-- Where a ragdoll's torsion springs are attached.

local Body = require("../Body")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local RIGS = {
	{ rig = "R15" },
	{ rig = "Motor6D" },
	{ rig = "R6" },
	{ rig = "R15", body = "Twisted" },
}

local cases = {}

cases["each spring arrives at a replicated limb, along the limb's vertical axis at rest"] = function()
	for _, options in RIGS do
		local world, Teeter = Game.new()
		local npc, springCount = world:spawn(options), 0
		Teeter.Ragdoll(npc)
		for _, spring in Game.anatomy(world.server):GetDescendants() do
			if spring:IsA("TorsionSpringConstraint") then
				springCount += 1
				expect.equal(spring.Attachment1:FindFirstAncestorOfClass("Model"), npc)
				expect.near(spring.Attachment1.WorldCFrame.YVector.Y, 1, 1e-3)
			end
		end
		expect.equal(springCount, #Body.joints(npc) - 1)
	end
end

cases["a second fall on the server replicates no instance"] = function()
	for _, options in RIGS do
		local world, Teeter = Game.new()
		local client, npc =
			Game.join(world, { position = World.Vector3.xAxis * 20 }), world:spawn(options)
		Teeter.KeepOnServer(npc, true)
		local traffic
		for _ = 1, 2 do
			traffic = client:traffic()
			Teeter.Ragdoll(npc)
			world:step(0.5)
			Teeter.Stop(npc)
			world:settle()
		end
		expect.equal({ traffic.added, traffic.removed }, { 0, 0 })
	end
end

return cases

-- Characters with Massless parts, whose Mass reads 0.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local RIGS = { "R15", "Motor6D", "R6" }

local cases = {}

-- Every body part is Massless, so the Single Collider's box is the assembly's root.
local function spawnMassless(world, rig)
	local npc = world:spawn({ rig = rig, singleCollider = true })
	npc.HumanoidRootPart.Massless = true
	world:step(0.1)
	expect.equal({ npc.HumanoidRootPart.Mass, npc.Head.Mass }, { 0, 0 })
	return npc
end

local function sumMass(parent)
	local mass = 0
	for _, instance in parent:GetDescendants() do
		mass += if instance:IsA("BasePart") then instance.Mass else 0
	end
	return mass
end

cases["a slide moves a Massless character its whole distance"] = function()
	for _, rig in RIGS do
		local world, Teeter = Game.new()
		local npc = spawnMassless(world, rig)
		Teeter.Hit(
			npc,
			{ Impact = { Reaction = "Flinch", Distance = 10 }, Direction = Vector3.xAxis }
		)
		world:step(2)
		expect.near(npc:GetPivot().X, 10, 0.5, rig)
	end
end

cases["a Massless character is thrown at the requested velocity"] = function()
	for _, rig in RIGS do
		local world, Teeter = Game.new()
		world.server.workspace.Gravity = 0
		local npc = spawnMassless(world, rig)
		Teeter.Ragdoll(npc, { Velocity = Vector3.new(20, 10, 0) })
		world:step(0.3)
		expect.near(Game.velocity(npc), Vector3.new(20, 10, 0), 2, rig)
	end
end

cases["a limp Single Collider avatar has the mass of a limp default avatar"] = function()
	for _, rig in RIGS do
		local masses = {}
		for index, singleCollider in { false, true } do
			local world, Teeter = Game.new()
			local npc = world:spawn({ rig = rig, singleCollider = singleCollider })
			Teeter.Ragdoll(npc)
			world:step(0.3)
			masses[index] = {
				root = npc.HumanoidRootPart.Mass,
				total = sumMass(world.server.workspace.Terrain) + sumMass(npc),
			}
		end
		expect.near(masses[2].root, masses[1].root, 1e-3, `the root's mass on {rig}`)
		expect.near(masses[2].total, masses[1].total, 1e-3, `the total mass on {rig}`)
	end
end

return cases

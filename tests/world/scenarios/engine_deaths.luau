-- What kills a Humanoid in the mock engine, against Roblox's docs and Studio recordings.

local Body = require("../Body")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3

local cases = {}

local function spawnStanding(rig)
	local world = World.new()
	local npc = world:spawn({ rig = rig })
	world:step(0.1)
	return world, npc, npc.Humanoid, Body.joint(npc, "Neck")
end

cases["the kill plane unparents an assembly, and then the Models left empty"] = function()
	for _, physics in { false, true } do
		local world = World.new({ floor = false, physics = physics })
		local server, client = world.server, world:join({ character = false })
		local outerModel = server.Instance.new("Model", server.workspace)
		local innerModel = server.Instance.new("Model", outerModel)
		local part = world:block(CFrame.new(0, -490, 0), Vector3.one, { Anchored = false })
		local anchoredPart = world:block(CFrame.new(0, -600, 0), Vector3.one)
		part.Parent = innerModel
		local fallDuration = world:stepUntil(function()
			return part.Parent == nil
		end)
		expect.equal(server.workspace.FallenPartsDestroyHeight, -500)
		expect.near(fallDuration, math.sqrt(2 * 10 / 196.2), 0.02)
		world:settle()
		expect.equal({ innerModel.Parent, outerModel.Parent, client:find(outerModel) }, {})
		expect.equal(anchoredPart.Parent, server.workspace)
		part.Parent = server.workspace -- throws for a destroyed instance
	end
end

cases["a player below the kill plane dies only with RequiresNeck, and keeps its Model"] = function()
	for _, requiresNeck in { true, false } do
		local world = World.new({ floor = false })
		local client = world:join({ latency = 0.05 })
		local character = client.character
		character.Humanoid.RequiresNeck = requiresNeck
		world:settle()
		local serverDeaths = Game.collect(character.Humanoid.Died)
		local clientDeaths = Game.collect(client:find(character).Humanoid.Died)
		world:step(3)
		expect.equal(character:FindFirstChildWhichIsA("BasePart"), nil)
		expect.equal(character.Parent, world.server.workspace)
		expect.equal(
			{ character.Humanoid.Health, #serverDeaths, #clientDeaths },
			if requiresNeck then { 0, 1, 1 } else { 100, 0, 0 }
		)
	end
end

cases["a Humanoid uses its torso as a root, and with neither it cannot die"] = function()
	local world, npc, humanoid = spawnStanding("R6")
	local deaths = Game.collect(humanoid.Died)
	npc.HumanoidRootPart:Destroy()
	world:step(0.1)
	expect.equal({ humanoid.RootPart, humanoid.Health }, { npc.Torso, 100 })
	npc.Torso:Destroy()
	humanoid.Health = 0
	humanoid:ChangeState(Enum.HumanoidStateType.Dead)
	world:step(0.1)
	expect.equal(deaths, {})
end

cases["RequiresNeck kills for a neck that is still missing at the Humanoid's step"] = function()
	for _, rig in { "Motor6D", "R6" } do
		local world, _, humanoid, neck = spawnStanding(rig)
		neck.Enabled = false
		neck.Enabled = true
		world:step()
		expect.equal(humanoid.Health, 100)
		neck.Enabled = false
		world:step()
		expect.equal({ humanoid.Health, humanoid:GetState() }, { 0, Enum.HumanoidStateType.Dead })
	end
end

cases["RequiresNeck ignores a neck that was lost while it was off"] = function()
	local world, _, humanoid, neck = spawnStanding("R6")
	humanoid.RequiresNeck = false
	neck:Destroy()
	humanoid.RequiresNeck = true
	world:step(0.1)
	expect.equal(humanoid.Health, 100)
end

cases["a socket between the Head and the torso counts as a neck"] = function()
	local world, npc, humanoid, neck = spawnStanding("R15")
	neck.Enabled = false
	world:step(0.1)
	expect.equal(humanoid.Health, 100)
	npc.Head.NeckBallSocket:Destroy()
	world:step()
	expect.equal(humanoid.Health, 0)
end

cases["the living one of two welded Humanoids walks, whichever dies"] = function()
	for deadIndex = 1, 2 do
		local world = World.new()
		local npcs = { world:spawn(), world:spawn({ position = Vector3.xAxis * 4 }) }
		local weld = world.server.Instance.new("WeldConstraint", npcs[1])
		weld.Part0, weld.Part1 = npcs[1].PrimaryPart, npcs[2].PrimaryPart
		world:step()
		local deadHumanoid, survivor = npcs[deadIndex].Humanoid, npcs[3 - deadIndex]
		deadHumanoid.BreakJointsOnDeath, deadHumanoid.Health = false, 0
		survivor.Humanoid:Move(-Vector3.zAxis)
		world:step(1)
		expect.near(survivor:GetPivot().Z, -16, 0.5)
	end
end

cases["TakeDamage is not clamped, and the Dead state then sets Health to 0"] = function()
	local world, _, humanoid = spawnStanding("R15")
	for _ = 1, 2 do
		local expectedHealth = humanoid.Health - 130
		humanoid:TakeDamage(130)
		expect.equal(humanoid.Health, expectedHealth)
		world:step()
		expect.equal(humanoid.Health, 0)
	end
end

cases["a ForceField in the root part or above it blocks TakeDamage"] = function()
	local world, npc, humanoid = spawnStanding("R15")
	local forceField = world.server.Instance.new("ForceField")
	npc.Parent = world.server.Instance.new("Folder", world.server.workspace)
	for _, parent in { npc.PrimaryPart, npc, npc.Parent } do
		forceField.Parent = parent
		humanoid:TakeDamage(10)
	end
	expect.equal(humanoid.Health, 100)
	for _, parent in { npc.Head, world.server.workspace } do
		forceField.Parent = parent
		humanoid:TakeDamage(10)
	end
	expect.equal(humanoid.Health, 80)
end

return cases

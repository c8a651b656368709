-- When Hit returns "Immune": under SetImmune, under a ForceField, and after MaxComboSeconds.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local LAUNCH = { Impact = { Reaction = "Launch", Height = 10 } }

local cases = {}

local function addForceField(world, parent)
	local forceField = world.server.Instance.new("ForceField")
	forceField.Parent = parent
	return forceField
end

cases["a shorter SetImmune does not end a longer one, and 0 does"] = function()
	local world, Teeter = Game.new()
	local client, npc = Game.join(world, { position = Vector3.xAxis * 20 }), world:spawn()
	local function getImmunity()
		world:settle()
		return { Teeter.IsImmune(npc), client.Teeter.IsImmune(client:find(npc)) }
	end
	Teeter.SetImmune(npc, 10)
	Teeter.SetImmune(npc, 0.3)
	Teeter.SetImmune(npc, 0.001)
	world:step(1)
	expect.equal(getImmunity(), { true, true }, "1 s into 10 s")
	Teeter.SetImmune(npc, 0)
	expect.equal(getImmunity(), { false, false }, "after SetImmune(0)")
end

cases["time in a hold does not count toward MaxComboSeconds"] = function()
	for _, options in { {}, { CrawlSpeed = 3 } } do
		local world, Teeter = Game.new({ fps = 20 })
		local npc = world:spawn()
		local hold = Teeter.Hold(npc, options)
		world:step(10)
		expect.equal(Teeter.Hit(npc, LAUNCH).Outcome, "Forced", "during the hold")
		hold:Release()
		expect.equal(Teeter.Hit(npc, LAUNCH).Outcome, "Forced", "after the hold")
	end
end

cases["time in a ragdoll with no duration does not count toward MaxComboSeconds"] = function()
	local world, Teeter = Game.new({ fps = 20 })
	local npc = world:spawn()
	Teeter.Ragdoll(npc, { Duration = 0 })
	world:step(10)
	expect.equal(Teeter.Hit(npc, LAUNCH).Outcome, "Forced")
end

cases["a ForceField blocks Hit exactly where it blocks TakeDamage"] = function()
	local world, Teeter = Game.new()
	local isBlocked = {}
	for _, location in { "Model", "HumanoidRootPart", "Folder", "Head", "Workspace" } do
		local npc, folder = world:spawn(), world.server.Instance.new("Folder")
		folder.Parent = world.server.workspace
		npc.Parent = folder
		local parents = { Model = npc, Folder = folder, Workspace = world.server.workspace }
		local forceField = addForceField(world, parents[location] or npc[location])
		npc.Humanoid:TakeDamage(1)
		isBlocked[location] = Teeter.Hit(npc, { Impact = "Explosion" }).Outcome == "Immune"
		expect.equal(isBlocked[location], npc.Humanoid.Health == 100, location)
		expect.equal(isBlocked[location], Teeter.GetState(npc) == Game.IDLE, location)
		forceField:Destroy()
	end
	expect.equal(
		isBlocked,
		{ Model = true, HumanoidRootPart = true, Folder = true, Head = false, Workspace = false }
	)
end

cases["a ForceField blocks a player's moves and predictions until it is removed"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world)
	local character, forceField = client.character, addForceField(world, client.character)
	world:settle()
	client.Teeter.Predict(client:find(character), { Part = client:find(character.Head) })
	expect.equal(Teeter.Hit(character, LAUNCH).Outcome, "Immune")
	world:step(0.1)
	expect.near(Game.joint(client:find(character), "Neck").Transform, CFrame.identity, 1e-4)
	forceField:Destroy()
	expect.equal(Teeter.Hit(character, LAUNCH).Outcome, "Forced")
end

return cases

-- One seeded game of random operations. test_random_operations.py sets `Context.Seed`.

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local Game = require(script.Game)
local Invariants = require(script.Invariants)
local Operations = require(script.Operations)

local OPERATION_COUNT = 100
local INTERVALS = { 0, 0, 1 / 60, 1 / 60, 0.05, 0.1, 0.3, 0.6 } -- seconds between operations

local cases = {}

local function getPlayerRig()
	return Runner.RIGS[Runner.Context.Seed % #Runner.RIGS + 1]
end

-- Teeter warns once about an anchored character. A seed may or may not produce one, so do it here.
local function triggerAnchoredWarning(Teeter)
	local character = Runner.spawnRig("R15")
	character.HumanoidRootPart.Anchored = true
	Runner.expectWarning("because its HumanoidRootPart is Anchored")
	Teeter.Begin(character)
	character:Destroy()
end

cases["random operations"] = function(Teeter)
	triggerAnchoredWarning(Teeter)
	local state = Game.new(Teeter, Runner.Context.Seed, getPlayerRig())
	for _ = 1, OPERATION_COUNT do
		Operations.performRandomOperation(state)
		local interval = state:pickItem(INTERVALS)
		if interval > 0 then
			task.wait(interval)
		end
	end
	Invariants.assertAll(state)
end

return Runner.createHarness(cases, function()
	local character = Runner.createRig(getPlayerRig())
	character.Name, character.Parent = "StarterCharacter", game:GetService("StarterPlayer")
	game:GetService("Players").RespawnTime = 2
end)

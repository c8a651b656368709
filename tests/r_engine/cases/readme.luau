-- The README's script, as printed, with dist/Teeter.rbxmx and the settings of a new Baseplate.
-- options: {"package": "dist", "properties": {"Workspace": {"SignalBehavior": "Deferred", "StreamingEnabled": true}}}

local TestLib = game.ReplicatedStorage.TestLib
local Checks = require(TestLib.Checks)
local Runner = require(TestLib.Runner)
local Scripts = require(TestLib.Scripts)

local FALL_TIMEOUT = 40 -- seconds

local cases = {}

local function assertFallsAndGetsUp(character, script)
	local getRecording = Checks.startClientRecording(Runner.getPlayer(), character)
	Checks.waitForFallAndGetUp(character, FALL_TIMEOUT)
	script:Destroy()
	task.wait(1)
	assert(Checks.isStanding(character), "the character did not stay on its feet")
	Runner.assertEqual(character.Humanoid.Health, 100, "health")

	local recording = getRecording()
	assert(string.find(table.concat(recording.States, " "), "Ragdoll Recovering Idle$"))
	assert(recording.MinHeadHeight < Checks.LYING_HEAD_HEIGHT, "the client saw no fall")
	-- A write to Transform does not replicate, so the model file has started itself on the client.
	assert(recording.MaxJointAngle > 30, "the client did not pose the character")
	Checks.assertWalks(character, Vector3.xAxis)
end

for _, rig in Runner.RIGS do
	cases[`{rig} dummy falls and gets up`] = function()
		assertFallsAndGetsUp(
			workspace.Rig,
			game.ServerScriptService:FindFirstChildOfClass("Script")
		)
	end
end

cases["player falls and gets up"] = function()
	local player = Runner.getPlayer()
	Runner.movePlayer(player, CFrame.new(0, 3.1, -30))
	player.Character.Name = "Rig"
	assertFallsAndGetsUp(player.Character, Scripts.startManualScript("Readme", 1))
end

-- As in Studio, the dummy and the script are in the place before the player joins.
return Runner.createHarness(cases, function(caseName)
	local rig = string.match(caseName, "^(%w+) dummy")
	if rig then
		Runner.spawnRig(rig).Name = "Rig"
		Scripts.startManualScript("Readme", 1)
	end
end)

-- The tutorial's scripts, as printed, with dist/Teeter.rbxmx and the settings of a new Baseplate.
-- options: {"package": "dist", "properties": {"Workspace": {"SignalBehavior": "Deferred", "StreamingEnabled": true}}}

local TestLib = game.ReplicatedStorage.TestLib
local Checks = require(TestLib.Checks)
local Runner = require(TestLib.Runner)
local Scripts = require(TestLib.Scripts)

local cases = {}

-- Returns the dummy and the script's output.
local function startStep(step, rig)
	local dummy, output = Runner.spawnRig(rig), Scripts.captureOutput()
	dummy.Name = "Rig"
	task.wait(0.5)
	Scripts.startManualScript("Tutorial", step)
	return dummy, output
end

local function countLines(output, text)
	local count = 0
	for _, line in output do
		count += if line == text then 1 else 0
	end
	return count
end

for _, rig in Runner.RIGS do
	cases[`step 1 throws the {rig} dummy, which gets up after its duration`] = function()
		local dummy = startStep(1, rig)
		local recording, start = Checks.startRecording(dummy), dummy:GetPivot().Position
		Checks.waitForState(dummy, "Ragdoll", 3)
		Runner.assertNear(Checks.waitForState(dummy, "Recovering", 4), 2, 0.1, "seconds limp")
		assert(recording.MaxHeadHeight > 5.5, `the head rose to {recording.MaxHeadHeight} studs`)
		assert(recording.MinHeadHeight < Checks.LYING_HEAD_HEIGHT, "the dummy did not lie down")
		assert(dummy:GetPivot().Z - start.Z > 5, "the dummy was not thrown along +Z")
		Runner.waitUntil(3, "the dummy stands", function()
			return Checks.isStanding(dummy)
		end)
	end

	cases[`step 3 knocks the {rig} dummy down with the fifth punch`] = function()
		local dummy, output = startStep(3, rig)
		Checks.waitForFallAndGetUp(dummy, 6)
		local expected = "Held |Held |Held |Held |Broke Knockdown"
		Runner.assertEqual(table.concat(output, "|", 1, 5), expected, "output")
	end

	cases[`step 4 pushes the {rig} dummy back 4 studs and launches it 10`] = function()
		local dummy = startStep(4, rig)
		local start = dummy:GetPivot().Position
		Checks.waitForState(dummy, "Ragdoll", 4)
		Runner.assertNear(dummy:GetPivot().Z - start.Z, 4, 0.4, "distance after two jabs")
		local maxHeight = 0
		Runner.sampleFrames(1, function()
			maxHeight = math.max(maxHeight, dummy:GetPivot().Y - start.Y)
		end)
		Runner.assertNear(maxHeight, 10, 1, "height of the launch")
		Checks.waitForFallAndGetUp(dummy, 2)
	end
end

cases["step 2 ends each shove on the feet, some after a fall"] = function()
	local dummy, output = startStep(2, "R15")
	local recording, shoveCount = Checks.startRecording(dummy), 0
	local function getFallCount()
		return countLines(output, "Rig fell")
	end
	repeat
		Checks.waitForState(dummy, "Staggering", 9)
		shoveCount += 1
		Runner.waitUntil(8, "the dummy stands", function()
			return Checks.isStanding(dummy)
		end)
	until (getFallCount() > 0 and getFallCount() < shoveCount) or shoveCount == 12
	task.wait(0.1)
	assert(shoveCount < 12, `{getFallCount()} of 12 shoves ended in a fall`)
	assert(recording.MinHeadHeight < Checks.LYING_HEAD_HEIGHT, "the dummy did not lie down")
	Runner.assertEqual(countLines(output, "Rig is back on its feet"), shoveCount, "recoveries")
end

cases["step 5 trips the player on the pad, and a dead player is a ragdoll"] = function()
	Scripts.startManualScript("Tutorial", 5)
	local character = Runner.getPlayer().Character
	Checks.setMoveDirection(character, -Vector3.zAxis)
	Checks.waitForState(character, "Staggering", 3)
	Runner.assertNear(character:GetPivot().Z, -17, 3, "position at the first touch")
	Checks.setMoveDirection(character, Vector3.zAxis) -- "Walk against it, and you go down."
	Checks.waitForState(character, "Ragdoll", 4)
	Checks.setMoveDirection(character, Vector3.zero)
	workspace.Pad:Destroy()
	Checks.waitForFallAndGetUp(character, 3)

	character.Humanoid.Health = 0
	task.wait(3)
	Runner.assertEqual(Checks.getStateName(character), "Ragdoll", "state of the corpse")
	assert(character.Head.Position.Y < Checks.LYING_HEAD_HEIGHT, "the corpse is not lying")
	local neckLength = (character.Head.Position - character.UpperTorso.Position).Magnitude
	assert(neckLength < 2, `the head is {neckLength} studs from the torso`)
end

return Runner.createHarness(cases)

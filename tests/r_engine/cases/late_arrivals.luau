-- An AnimationConstraint's Transform does not replicate when it is written, but a client that
-- receives the instance gets its current value. So a rig can arrive in the server's pose.
-- options: {"properties": {"Workspace": {"StreamingEnabled": true}}}

local Checks = require(game.ReplicatedStorage.TestLib.Checks)
local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local FLINCH = { Impact = "Shotgun", PoiseDamage = 0 }

local getClientJointAngle = Runner.defineClientFunction(Checks.getMaxJointAngle)

local cases = {}

local function assertPoseEndsOnClient(character)
	Checks.waitForState(character, "Idle", 8)
	task.wait(2)
	Runner.assertNear(getClientJointAngle(Runner.getPlayer(), character), 0, 0.1, "joint angle")
end

cases["a rig that streams in during a flinch loses its pose"] = function(Teeter)
	local character = Runner.spawnRig("R15", Vector3.new(900, 0, 900))
	task.wait(0.5)
	Teeter.Hit(character, FLINCH)
	task.wait(0.1)
	character:PivotTo(CFrame.new(0, 3, -30))
	assertPoseEndsOnClient(character)
end

cases["a player who joins during a flinch sees the pose end"] = function()
	assertPoseEndsOnClient(workspace.R15)
end

cases["a player who joins during a flinch, and loads for 2 s, sees no pose"] = function()
	assertPoseEndsOnClient(workspace.R15)
end

local harness = Runner.createHarness(cases, function(caseName)
	if string.find(caseName, "joins") then
		Runner.Context.HoldJoin()
		local character = Runner.spawnRig("R15")
		task.delay(0.5, Runner.getTeeter().Hit, character, FLINCH)
		task.delay(0.6, Runner.Context.Join)
	end
end)

return {
	Server = harness.Server,
	Client = function(context)
		if string.find(context.Case, "loads for 2 s") then
			task.wait(2)
		end
		harness.Client(context)
	end,
}

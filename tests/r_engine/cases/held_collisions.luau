-- Each peer turns CanCollide off on a held body's parts near its holder, for one physics step. If the
-- server's write replicated, the network owner would record it as the value to restore.
-- options: {"latency": 3}

local Checks = require(game.ReplicatedStorage.TestLib.Checks)
local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local getCanCollide = Runner.defineClientFunction(function(part)
	return part.CanCollide
end)

local cases = {}

cases["a player's head collides on its own client after a hold"] = function(Teeter)
	local player = Runner.getPlayer()
	local head = player.Character.Head
	Teeter.Ragdoll(player.Character, { Duration = 2 })
	task.wait(1.5)
	local holder = Runner.spawnRig("R6", head.Position + Vector3.xAxis)
	local hold = Teeter.Hold(player.Character, { By = holder["Right Arm"], Part = head })
	Runner.sampleFrames(0.5, function()
		Runner.assertEqual(head.CanCollide, true, "CanCollide as the server's frame ends")
	end)
	hold:Release()
	Checks.waitForState(player.Character, "Idle", 10)
	task.wait(0.5)
	Runner.assertEqual(getCanCollide(player, head), true, "CanCollide after the hold")
end

return Runner.createHarness(cases)

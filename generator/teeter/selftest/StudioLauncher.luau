--!strict
-- Runs in Studio's edit mode: starts a multiplayer test, and prints what its server returns.
-- Studio echoes this source into the log, so the source spells out no complete marker.

local MARKER_PREFIX = "@teeter-"
local PADDING_LINE_COUNT = 160

-- The log is buffered, and Studio may hang or crash before it flushes on exit.
local function flushLog()
	for _ = 1, PADDING_LINE_COUNT do
		print(`{MARKER_PREFIX}padding {string.rep(".", 800)}`)
	end
end

print(`{MARKER_PREFIX}started`)
flushLog()

local SelfTest = game:GetService("ReplicatedStorage").SelfTest
local ResultOutput = require(SelfTest.ResultOutput)

-- Studio does not log an error that is raised after a yield.
local isSuccess, result = pcall(function()
	local clientCount = SelfTest:GetAttribute("ClientCount")
	local service = game:GetService("StudioTestService")
	local value = service:ExecuteMultiplayerTestAsync(clientCount, "teeter selftest")
	if type(value) ~= "string" then
		error("Studio's test session was stopped before the server called EndTest", 0)
	end
	return value
end)
if not isSuccess then
	result = game:GetService("HttpService"):JSONEncode({ Error = tostring(result) })
end
ResultOutput.printResult(result)
flushLog()

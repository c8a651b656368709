--!strict
-- Runs the checks. In a manual test it prints the table; `teeter selftest` gets the result as JSON.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local SelfTest = ReplicatedStorage.SelfTest

local engine = SelfTest:GetAttribute("Engine") -- set by `teeter selftest` only
if engine == nil then
	print(require(SelfTest.Runner).runManually().Text)
	return
end

local HttpService = game:GetService("HttpService")
local UncaughtErrors = require(SelfTest.UncaughtErrors)

UncaughtErrors.startCollecting()

-- The require is protected too: the test session must end even if the package fails to load.
local isSuccess, resultJson = pcall(function(): string
	local filters = HttpService:JSONDecode(SelfTest:GetAttribute("Filters") :: string)
	local clientCount = SelfTest:GetAttribute("ClientCount") :: number
	return HttpService:JSONEncode(require(SelfTest.Runner).runAutomated(filters, clientCount))
end)
if not isSuccess then
	task.wait() -- a failed require reports its cause as an uncaught error, in a deferred event
	local messages = { tostring(resultJson), table.unpack(UncaughtErrors.takeMessages()) }
	resultJson = HttpService:JSONEncode({ Error = table.concat(messages, "; ") })
end

if engine == "studio" then
	game:GetService("StudioTestService"):EndTest(resultJson)
else
	require(SelfTest.ResultOutput).printResult(resultJson)
	print("@done") -- ends the run on r-engine
end

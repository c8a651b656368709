--!strict
-- Server: selects checks, waits for the clients, and runs the checks in order.

local Checks = require("./Checks")
local Link = require("./Link")
local Report = require("./Report")
local Trial = require("./Trial")
local UncaughtErrors = require("./UncaughtErrors")

export type UnmatchedFilter = { UnmatchedFilter: string, CheckNames: { string } }

local JOIN_TIMEOUT_SECONDS = 120
local ERROR_DELIVERY_SECONDS = 0.5 -- for a client's error in the last check to reach the server

local function matchesFilter(name: string, filter: string): boolean
	return string.find(string.lower(name), string.lower(filter), 1, true) ~= nil
end

-- Returns the indices of the checks that match any of `filters`, or of all if `filters` is empty.
local function selectChecks(filters: { string }): { number }
	local checkIndices = {}
	for checkIndex, check in Checks do
		local isSelected = #filters == 0
		for _, filter in filters do
			isSelected = isSelected or matchesFilter(check.Name, filter)
		end
		if isSelected then
			table.insert(checkIndices, checkIndex)
		end
	end
	return checkIndices
end

-- Returns whether `clientCount` clients started their scripts within the timeout.
local function waitForClients(clientCount: number): boolean
	print("Teeter self-test: waiting for clients")
	Link.listen()
	return Trial.waitFor(JOIN_TIMEOUT_SECONDS, function()
		return #Link.clients >= clientCount
	end)
end

local function runCheck(checkIndex: number): Trial.Outcome
	local check = Checks[checkIndex]
	return Trial.run(function(trial)
		trial.ask = function(client, ...)
			return Link.ask(trial, client, checkIndex, ...)
		end
		if check.Server then
			check.Server(trial)
		else
			trial.ask(1)
		end
	end)
end

local function runChecks(checkIndices: { number }): Report.Report
	local results: { Report.CheckResult } = {}
	for rowIndex, checkIndex in checkIndices do
		print(`Teeter self-test: [{rowIndex}/{#checkIndices}] {Checks[checkIndex].Name}`)
		local outcome = runCheck(checkIndex)
		task.wait(if rowIndex == #checkIndices then ERROR_DELIVERY_SECONDS else 0)
		for _, message in UncaughtErrors.takeMessages() do
			table.insert(
				outcome.Findings,
				{ Label = "uncaught error", Measured = message, Expected = "none", Failed = true }
			)
		end
		table.insert(results, { Check = Checks[checkIndex], Outcome = outcome })
	end
	return Report.new(results, #checkIndices, #Link.clients)
end

local Runner = {}

--- Runs every check, with as many clients as there are.
function Runner.runManually(): Report.Report
	waitForClients(1)
	print(`Teeter self-test: {#Checks} checks, in about seven minutes. Leave the controls alone.`)
	return runChecks(selectChecks({}))
end

--- Runs the checks that `filters` selects. Raises an error unless `clientCount` clients start.
function Runner.runAutomated(
	filters: { string },
	clientCount: number
): Report.Report | UnmatchedFilter
	for _, filter in filters do
		if #selectChecks({ filter }) == 0 then
			local checkNames = {}
			for _, check in Checks do
				table.insert(checkNames, check.Name)
			end
			return { UnmatchedFilter = filter, CheckNames = checkNames }
		end
	end
	if not waitForClients(clientCount) then
		error(`{#Link.clients} of {clientCount} clients started in {JOIN_TIMEOUT_SECONDS} s`, 0)
	end
	return runChecks(selectChecks(filters))
end

return table.freeze(Runner)

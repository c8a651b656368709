--!strict
-- One run of one check: what it found, and the fence that keeps its faults to its own row.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local UndoLog = require(ReplicatedStorage.Packages.Teeter._Internal.Rig.UndoLog)

--- With no expectation, it is only a note.
export type Finding = { Label: string, Measured: string, Expected: string?, Failed: boolean }

export type Outcome = { Findings: { Finding }, Skipped: string? }

export type Trial = {
	Outcome: Outcome,
	Log: UndoLog.UndoLog, -- settled however the check ends
	note: (label: string, measured: unknown) -> (),
	equal: (label: string, measured: unknown, expected: unknown) -> (),
	within: (label: string, measured: number, least: number, most: number) -> (),
	skip: (reason: string) -> never,
	--- Server: runs the check's Client function on the first or second client, and gives its results.
	ask: (client: number, ...any) -> ...any,
}

export type Difference = { Labels: { string }, Reason: string }

--- With no Server function, the Client function runs on the first client.
export type Check = {
	Name: string,
	Server: ((trial: Trial) -> ())?,
	Client: ((trial: Trial, ...any) -> ...any)?,
	--- On r-engine only, failed findings with these labels make the row "differs" instead of "FAIL".
	REngineDifference: Difference?,
}

local TIME_LIMIT = 40 -- seconds

local function show(value: unknown): string
	if type(value) == "number" and value % 1 ~= 0 then
		return string.format(if math.abs(value) < 100 then "%.3g" else "%.0f", value)
	end
	return if value == 0 then "0" else tostring(value) -- never "-0"
end

local function new(): Trial
	local outcome: Outcome = { Findings = {} }
	local function find(label: string, measured: unknown, expected: string?, met: boolean)
		local finding =
			{ Label = label, Measured = show(measured), Expected = expected, Failed = not met }
		table.insert(outcome.Findings, finding)
	end
	return {
		Outcome = outcome,
		Log = UndoLog.new(),
		note = function(label, measured)
			find(label, measured, nil, true)
		end,
		equal = function(label, measured, expected)
			find(label, measured, show(expected), measured == expected)
		end,
		within = function(label, measured, least, most)
			local range = if most == math.huge then "or more" else `to {show(most)}`
			find(label, measured, `{show(least)} {range}`, measured >= least and measured <= most)
		end,
		skip = function(reason)
			outcome.Skipped = reason
			error(reason)
		end,
		ask = function()
			error("only the server can ask a client")
		end,
	}
end

local Trial = {}

Trial.show = show

--- Waits until a condition holds, and says whether it came to in time.
function Trial.waitFor(seconds: number, condition: () -> boolean): boolean
	local waited = 0
	while not condition() and waited < seconds do
		waited += task.wait()
	end
	return condition()
end

--- Runs `work` and tidies up after it. If it throws or hangs, that is one more failed finding.
function Trial.run(work: (trial: Trial) -> ()): Outcome
	local trial, ended = new(), false
	local thread = task.spawn(function()
		local ok, problem = pcall(work :: (Trial) -> ...any, trial)
		if not ok and not trial.Outcome.Skipped then
			trial.equal("error", problem, "none")
		end
		ended = true
	end)
	local inTime = Trial.waitFor(TIME_LIMIT, function()
		return ended
	end)
	if not inTime then
		pcall(task.cancel, thread)
		trial.equal("error", `still running after {TIME_LIMIT} s`, "none")
	end
	local tidied, problem = pcall(UndoLog.undo :: (UndoLog.UndoLog) -> ...any, trial.Log)
	if not tidied then
		trial.equal("error in tidying up", problem, "none")
	end
	return trial.Outcome
end

--- Adds a check to a group twice: once for the server, and once for a client.
function Trial.onBothSides(checks: { Check }, name: string, work: (trial: Trial) -> ())
	table.insert(checks, { Name = `{name}, on the server`, Server = work })
	table.insert(checks, { Name = `{name}, on a client`, Client = work })
end

--- A check that no script can make, listed so that the table shows what is left to do by hand.
function Trial.byHand(name: string, reason: string): Check
	return {
		Name = name,
		Server = function(trial)
			trial.skip(reason)
		end,
	}
end

return table.freeze(Trial)

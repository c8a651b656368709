--!strict
-- Every change to a character is made in a turn, and turns on one character never overlap.
--
-- With immediate signals, a game's listener runs in the middle of our writes to the engine, and
-- may call Teeter. That call waits until the turn is over, and so does all that we have to tell.

local Characters = require("./Characters")
local Events = require("./Events")
local UndoLog = require("../Rig/UndoLog")

type Record = Characters.Record

local NONE_WAITING: { () -> () } = table.freeze({}) :: any

local depth = 0

local function traceback(problem: unknown): string
	return debug.traceback(tostring(problem), 2)
end

local Reentrancy = {
	--- Set by the server. Runs after a turn that changed what Teeter has written to the rig.
	onRigWritten = function(_record: Record) end,
}

--- Runs `change(record, ...)` and returns its result, or returns nil if it has to wait.
function Reentrancy.turn<T...>(record: Record, change: (Record, T...) -> ...any, ...: T...): any
	local run, backlog = change :: any, record.Backlog
	if backlog then
		local arguments = (table.pack :: any)(...)
		local waiting = if backlog == NONE_WAITING then {} else backlog
		record.Backlog = waiting
		table.insert(waiting, function()
			run(record, table.unpack(arguments, 1, arguments.n))
		end)
		return nil
	end

	record.Backlog = NONE_WAITING
	depth += 1
	local revision, playing = UndoLog.getRevision(), record.Playing
	local ok, result = xpcall(run, traceback, record, ...)
	while record.Backlog ~= NONE_WAITING do
		local waiting = record.Backlog :: { any }
		record.Backlog = NONE_WAITING
		for _, call in waiting do
			local done, problem = xpcall(call, traceback)
			ok, result = ok and done, if done then result else problem
		end
	end
	record.Backlog = nil
	depth -= 1

	if UndoLog.getRevision() ~= revision or record.Playing ~= playing then
		Reentrancy.onRigWritten(record)
	end
	Characters.tidy(record)
	Reentrancy.deliver()
	if not ok then
		error(result, 0)
	end
	return result
end

--- Tells the game nothing until `changes` is over, so that listeners find all of them made.
function Reentrancy.together<T...>(changes: (T...) -> (), ...: T...)
	depth += 1
	task.spawn(changes :: any, ...)
	depth -= 1
	Reentrancy.deliver()
end

--- Tells the game what is waiting to be told, unless a turn is under way.
function Reentrancy.deliver()
	if depth == 0 then
		Events.deliver()
	end
end

return Reentrancy

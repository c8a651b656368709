-- Replaces the place's Checks module: one short check for each kind of result.

local function failHeight(trial)
	trial.within("height", 9, 0, 1)
end

local function raiseUncaughtError(trial)
	task.spawn(error, "SelfTest: raised in another thread", 0)
	trial.equal("value", 1, 1)
end

local DIFFERENCE = { Labels = { "height" }, Reason = "gravity is wrong" }

return {
	{
		Name = "Good: passes on the server",
		Server = function(trial)
			trial.equal("text", string.rep("é€", 500), string.rep("é€", 500))
		end,
	},
	{
		Name = "Good: passes on the second client",
		Server = function(trial)
			trial.equal("doubled", trial.ask(2, 21), 42)
		end,
		Client = function(_, value)
			return value * 2
		end,
	},
	{
		Name = 'Good: notes "100%" [é]',
		Server = function(trial)
			trial.note("mass", 3)
		end,
	},
	{
		Name = "Good: is skipped",
		Server = function(trial)
			trial.skip("needs a setting")
		end,
	},
	{ Name = "Bad: misses a bound", Server = failHeight },
	{ Name = "Uncaught: on the server", Server = raiseUncaughtError },
	{ Name = "Uncaught: on a client", Client = raiseUncaughtError },
	{
		Name = "Known: only the listed finding",
		Server = failHeight,
		REngineDifference = DIFFERENCE,
	},
	{
		Name = "Known: another finding too",
		Server = function(trial)
			failHeight(trial)
			trial.equal("state", "Idle", "Dead")
		end,
		REngineDifference = DIFFERENCE,
	},
}

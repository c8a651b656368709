-- Runs some of a case's numbered trials: a seeded sample, a fixed list, one, or all of them.

local process = require("@lune/process")

local World = require("./engine/World")

local Trials = {}

-- TEETER_WORLD_SEED, or else the start of the commit's hash. Outside a Git repository it is 0.
function Trials.getSeed()
	local seed = process.env.TEETER_WORLD_SEED
	if seed then
		return (assert(tonumber(seed), `TEETER_WORLD_SEED must be a number, got "{seed}"`))
	end
	local _, result = pcall(process.exec, "git", { "rev-parse", "HEAD" })
	return type(result) == "table" and tonumber(string.sub(result.stdout, 1, 7), 16) or 0
end

-- `count` different indices from 1 to `total`, each equally likely.
function Trials.sampleIndices(total, count, seed)
	local random, remaining, indices = World.random(seed), {}, {}
	for index = 1, total do
		remaining[index] = index
	end
	for _ = 1, count do
		table.insert(indices, table.remove(remaining, random:NextInteger(1, #remaining)))
	end
	table.sort(indices)
	return indices
end

local function selectIndices(total, selection)
	local override = process.env.TEETER_WORLD_TRIALS
	if override == "all" then
		return Trials.sampleIndices(total, total, 0)
	elseif override then
		local index = tonumber(override)
		assert(index, `TEETER_WORLD_TRIALS must be "all" or a trial's index, got "{override}"`)
		return { index }
	elseif type(selection) == "table" then
		return selection
	end
	local seed = Trials.getSeed()
	local indices = Trials.sampleIndices(total, selection, seed)
	print(`trials {table.concat(indices, ", ")} of {total}, by TEETER_WORLD_SEED={seed}`)
	return indices
end

--[[
	Calls `runTrial(index)` for indices from 1 to `total`, and throws all their failures.
	`selection` is how many indices to sample, or a list of them. TEETER_WORLD_TRIALS overrides it.
]]
function Trials.run(total, selection, runTrial)
	local indices, failures = selectIndices(total, selection), {}
	assert(#indices > 0, "no trial is selected")
	for _, index in indices do
		local isSuccess, message = pcall(runTrial, index)
		if not isSuccess then
			table.insert(failures, `trial {index}: {message}`)
		end
	end
	if failures[1] then
		error(`{#failures} of {#indices} trials failed\n{table.concat(failures, "\n")}`, 0)
	end
end

return Trials

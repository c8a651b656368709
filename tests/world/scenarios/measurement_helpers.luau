-- The helpers that scenarios measure with fail when they have measured nothing.

local process = require("@lune/process")

local Sight = require("../Sight")
local Trials = require("../Trials")
local World = require("../engine/World")
local expect = require("../expect")

local cases = {}

cases["Sight.worst requires a sample, rejects NaN, and reports its maximum"] = function()
	local tracker = Sight.worst()
	expect.throws("no sample", tracker.atMost, 1, "the gap")
	expect.throws("at Neck is NaN", tracker.note, 0 / 0, "Neck")
	tracker.note(2, "Waist")
	tracker.note(1, "Root")
	tracker.atMost(2, "the gap")
	expect.throws("the gap: 2.00 at Waist", tracker.atMost, 1.9, "the gap")
	expect.throws("at most", tracker.atMost, 0 / 0, "the gap")
end

cases["Sight rejects a duration with no frame and a character with no joint"] = function()
	local world = World.new()
	local model = world.server.Instance.new("Model")
	expect.throws("less than one frame", Sight.during, world, 0.001, error)
	expect.throws("no joints", Sight.gap, model)
	expect.throws("no joints", Sight.strain, model)
end

cases["a sample of trials is repeatable, has no duplicate, and is uniform over seeds"] = function()
	local counts = table.create(12, 0)
	for seed = 1, 2000 do
		local indices = Trials.sampleIndices(12, 3, seed)
		expect.equal(Trials.sampleIndices(12, 3, seed), indices)
		assert(indices[1] < indices[2] and indices[2] < indices[3], `a duplicate with seed {seed}`)
		for _, index in indices do
			counts[index] += 1
		end
	end
	for index, count in counts do
		expect.near(count, 2000 * 3 / 12, 80, `samples of trial {index}`) -- 4 standard deviations
	end
end

cases["trials follow TEETER_WORLD_SEED and TEETER_WORLD_TRIALS, and report each failure"] = function()
	local function listTrials(selection)
		local indices = {}
		Trials.run(5, selection, function(index)
			table.insert(indices, index)
		end)
		return indices
	end
	process.env.TEETER_WORLD_SEED, process.env.TEETER_WORLD_TRIALS = "7", nil
	expect.equal(listTrials(2), Trials.sampleIndices(5, 2, 7))
	expect.equal(listTrials({ 4 }), { 4 })
	expect.throws("no trial is selected", listTrials, {})
	expect.throws("2 of 2 trials failed", Trials.run, 5, { 1, 2 }, error)
	process.env.TEETER_WORLD_TRIALS = "all"
	expect.equal(listTrials(2), { 1, 2, 3, 4, 5 })
end

return cases

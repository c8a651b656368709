-- Seeded games of random operations: nothing errors, sticks, disagrees or leaks.
-- TEETER_SEEDS chooses the games, as one seed or a range such as 1-200.

local process = require("@lune/process")

local Ending = require("../random/Ending")
local Game = require("../Game")
local Operations = require("../random/Operations")
local Ownership = require("../random/Ownership")
local Playground = require("../random/Playground")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local OPERATIONS = 100
local PAUSES = { 0, 0, 0, 1 / 60, 1 / 60, 0.05, 0.1, 0.3 } -- seconds between two of them

local cases = {}

local function operate(playground, seed)
	local listeners = Operations.listen(playground, seed)
	table.insert(
		listeners,
		playground.world.server.game:GetService("RunService").Heartbeat:Connect(function()
			Ownership.check(playground)
		end)
	)
	for _ = 1, OPERATIONS do
		Operations.next(playground)
		Ownership.check(playground)
		playground.world:step(playground:pick(PAUSES))
	end
	for _, listener in listeners do
		listener:Disconnect()
	end
end

local function chosenSeeds()
	local asked = process.env.TEETER_SEEDS or "1-4"
	local first, last = string.match(asked, "^(%d+)%-(%d+)$")
	first, last = tonumber(first or string.match(asked, "^%d+$")), tonumber(last)
	assert(
		first and first <= (last or first),
		`TEETER_SEEDS is "{asked}"; give a seed such as 17, or a range such as 1-200`
	)
	return first, last or first
end

cases["every seed ends with all who live walking, and all peers agreed"] = function()
	local first, last = chosenSeeds()
	local failed = {}
	for seed = first, last do
		local playground = Playground.new(seed)
		local ok, problem = xpcall(function()
			operate(playground, seed)
			Ending.check(playground)
		end, debug.traceback)
		if not ok then
			table.insert(failed, seed)
			print(`The operations of seed {seed}:\n{table.concat(playground.log, "\n")}`)
			print(`Seed {seed} failed: {problem}`)
			World.latest = nil -- its other errors are not the next seed's
		end
	end
	assert(#failed == 0, `failed seeds: {table.concat(failed, ", ")}. TEETER_SEEDS replays one`)
end

-- The operations of a seed, with each change of state that a peer saw and where everyone ended up.
local function story(seed)
	local playground = Playground.new(seed)
	for _, peer in Game.peers(playground.world) do
		peer.Teeter.StateChanged:Connect(function(character, new)
			playground:note(`{peer.name} sees {character} enter state {new}`)
		end)
	end
	operate(playground, seed)
	for _, character in playground:characters() do
		playground:note(`{character} is at {character:GetPivot()}`)
	end
	return playground.log
end

cases["a seed plays the same way each time"] = function()
	local first, last = chosenSeeds()
	for seed = first, if process.env.TEETER_SEEDS then last else first do
		local once, again = story(seed), story(seed)
		for line = 1, math.max(#once, #again) do
			expect.equal(again[line], once[line], `line {line} of seed {seed}`)
		end
	end
end

-- The order in which a server and a late joiner hear of a crowd that does everything in step.
local function crowdOrder()
	local world, Teeter = Game.new()
	local order = {}
	local function note(character)
		table.insert(order, character.Name)
	end
	Teeter.StateChanged:Connect(note)
	for index = 1, 6 do
		local npc = world:spawn({ name = `Npc{index}`, position = Vector3.new(index * 10, 0, 200) })
		Teeter.GetPoise(npc).OnStaggerEnded:Connect(function()
			note(npc)
		end)
		Teeter.Hit(npc, { PoiseDamage = 500 })
	end
	for _, character in Teeter.GetCharacters() do
		note(character)
	end
	world:join({ latency = 0.1, fps = 20 }):require().StateChanged:Connect(note)
	world:step(3.5)
	return table.concat(order, " ")
end

cases["characters that change in one frame do so in the same order each time"] = function()
	expect.equal(crowdOrder(), crowdOrder())
end

return cases

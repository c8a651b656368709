-- Runs the SelfTest place, as Rojo builds it, and reads its table.

local Proxy = require("./engine/Proxy")
local World = require("./engine/World")
local expect = require("./expect")

local Vector3 = World.Vector3

-- `edits` maps paths under ReplicatedStorage.SelfTest to functions that change a module's source.
local function open(options, edits)
	options.place = "SelfTest"
	local world = World.new(options)
	local folder = world.server.game.ReplicatedStorage.SelfTest
	for path, edit in edits or {} do
		local module = folder
		for name in string.gmatch(path, "[^/]+") do
			module = module[name]
		end
		local props = Proxy.node(module).props
		props.Source = edit(props.Source)
	end
	return world
end

local function checksOf(source)
	return function()
		return source
	end
end

-- Keeps the checks whose names have any of some words.
local function only(...)
	local words = `"{table.concat({ ... }, '", "')}"`
	return function(source)
		return string.gsub(
			source,
			"return table.freeze%(checks%)",
			`local kept = \{}\
			for _, check in checks do for _, word in \{ {words} } do\
				if string.find(check.Name, word, 1, true) then table.insert(kept, check) end\
			end end\
			return kept`
		)
	end
end

-- Runs the place to its end, calling `each` on every frame. Returns the table's rows, and its text.
local function play(world, each)
	local output = world.server.output
	world:stepUntil(function()
		if each then
			each()
		end
		return string.find(output[#output] or "", "| Result")
	end, 600)
	local rows, text = {}, output[#output]
	for result, name, detail in string.gmatch(text, "\n| (%a[%a ]-) +| ([^|\n]+) | ([^|\n]*) |") do
		if result ~= "Result" then
			table.insert(rows, { result = result, name = name, detail = detail })
		end
	end
	return rows, text
end

local function named(rows, result)
	local names = {}
	for _, row in rows do
		if row.result == result then
			table.insert(names, row.name)
		end
	end
	return names
end

local function expectNothingLeft(world)
	world:settle()
	for _, peer in { world.server, table.unpack(world.clients) } do
		expect.equal(peer.warnings, {})
		for _, child in peer.workspace:GetChildren() do
			local known =
				string.find("Camera Terrain Floor Spawn Player1 Player2", child.Name, 1, true)
			assert(known or child:IsA("Explosion"), `{child.Name} was left in Workspace`)
		end
	end
	expect.equal(world.waters, {})
end

-- Runs one row in an engine where `holder[key]` is what `change` makes of it. The row must fail,
-- and by that measurement. A row that names an engine mode gets it.
local function expectCaught(row, measurement, holder, key, change)
	local authority = if string.find(row, "authority") then "Server" else "Owner"
	local options = { physics = true, stockAnimate = "Players", authority = authority }
	local world = open(options, { Checks = only(row) })
	world:join({ latency = 0.03, controller = string.find(row, "controller") ~= nil })
	if string.find(row, "sees a player") then
		world:join({ position = Vector3.new(8, 0, 0) })
	end
	local usual = holder[key]
	holder[key] = change(usual)
	local ok, rows, text = pcall(play, world)
	holder[key] = usual
	assert(ok, rows)
	expect.equal(#named(rows, "FAIL"), math.max(#rows, 1), text)
	for _, failed in rows do
		assert(string.find(failed.detail, `**{measurement}:`, 1, true), text)
	end
end

-- Makes a function do nothing for the arguments that `ignores` picks, or for any.
local function ignoring(ignores)
	return function(usual)
		return function(...)
			return if not ignores or ignores(...) then nil else usual(...)
		end
	end
end

-- Makes `Node.set` lose the writes to one property of a class that `when` picks, or all of them.
local function writing(class, property, when)
	return ignoring(function(node, key, value)
		return node.class.name == class and key == property and (not when or when(node, value))
	end)
end

-- Makes a function always return one value.
local function answering(value)
	return function()
		return function()
			return value
		end
	end
end

return {
	open = open,
	checksOf = checksOf,
	only = only,
	play = play,
	named = named,
	expectNothingLeft = expectNothingLeft,
	expectCaught = expectCaught,
	ignoring = ignoring,
	writing = writing,
	answering = answering,
}

-- What a test can find out about the traces that scripts leave.

local Datatypes = require("./Datatypes")
local Node = require("./Node")

local Audit = {}

-- What the engine changes by itself, and so no snapshot holds.
local MOVING =
	{ CFrame = true, FloorMaterial = true, heldOffset = true, moveToId = true, walk = true }

-- Counts the uses of a peer's instances from now on, or only of those within `top`.
function Audit.watch(peer, top)
	local tally =
		{ reads = 0, writes = 0, calls = 0, raycasts = 0, read = {}, written = {}, called = {} }
	local byName = { reads = tally.read, writes = tally.written, calls = tally.called }
	local function count(node, kind, key)
		if not top or Node.within(node, top) then
			tally[kind] += 1
			if key then
				byName[kind][key] = (byName[kind][key] or 0) + 1
			end
		end
	end
	function tally.stop()
		table.remove(peer.audits, table.find(peer.audits, count))
	end
	table.insert(peer.audits, count)
	return tally
end

-- A flat map from "Path.Property", "Path@attribute" and "Path#tag" to each value.
function Audit.snapshot(top)
	local values = {}
	local function visit(node, path)
		while values[path] do
			path ..= "'"
		end
		values[path] = node.class.name
		for key, value in node.props do
			local moving = MOVING[key] and (key ~= "CFrame" or node.class.isA.BasePart)
			if not moving and key ~= "Name" and value ~= node.class.defaults[key] then
				values[`{path}.{key}`] = if type(value) == "table" then Node.path(value) else value
			end
		end
		for name, value in node.attributes do
			values[`{path}@{name}`] = value
		end
		for tag in node.tags do
			values[`{path}#{tag}`] = true
		end
		for state in node.disabled or {} do
			values[`{path}:{state}`] = "disabled"
		end
		if node.chosenOwner and not node.chosenOwner.gone then
			values[`{path}:owner`] = node.chosenOwner.name
		end
		for _, child in node.children do
			visit(child, `{path}/{child.props.Name}`)
		end
	end
	visit(top, top.props.Name)
	return values
end

local function show(value)
	return if value == nil then "unset" else tostring(value)
end

-- One sorted line for each difference between two snapshots. CFrames may differ by rounding.
function Audit.diff(before, after)
	local lines = {}
	local function compare(key, old, new)
		local a, b = old or Datatypes.CFrame.identity, new or Datatypes.CFrame.identity
		local close = (old or new)
			and typeof(a) == "CFrame"
			and typeof(b) == "CFrame"
			and a:FuzzyEq(b)
		if old ~= new and not (close and old ~= false and new ~= false) then
			table.insert(lines, `{key}: {show(old)} -> {show(new)}`)
		end
	end
	for key, old in before do
		compare(key, old, after[key])
	end
	for key, new in after do
		if before[key] == nil then
			compare(key, nil, new)
		end
	end
	table.sort(lines)
	return lines
end

local function countEntries(value, seen)
	if Datatypes.typeof(value) ~= "table" or seen[value] then
		return 0
	end
	seen[value] = true
	local count, metatable = 0, getmetatable(value)
	local isWeak = type(metatable) == "table" and metatable.__mode == "k"
	if type(metatable) == "table" and metatable.__mode == "v" then
		return 0 -- it keeps nothing alive
	end
	for key, item in next, value do
		-- A weak key goes whenever the collector next runs, unless its value may be holding it.
		if not isWeak or type(item) == "table" then
			count += 1 + countEntries(key, seen) + countEntries(item, seen)
		end
	end
	return count
end

-- The things that a leak would add to.
function Audit.census(peer, skipped)
	local census = { instances = #Node.subtree(peer.root), strays = 0, threads = 0, entries = 0 }
	census.connections = peer.connections
	for node in peer.created do
		census.strays += if node.inGame then 0 else 1
	end
	for _, entry in peer.sleeping do
		census.threads += if coroutine.status(entry.thread) == "dead" then 0 else 1
	end
	local seen = { [Datatypes.Enum] = true }
	for _, enum in Datatypes.Enum do
		seen[enum] = true
	end
	for _, entry in peer.modules do
		census.entries += countEntries(entry.value, seen)
	end
	for _, module in peer.moduleLocals do
		for _, value in if table.find(skipped or {}, module.name) then {} else module.read() do
			census.entries += countEntries(value, seen)
		end
	end
	return census
end

return Audit

-- An instance as the engine holds it: its place in the tree, properties, attributes and tags.

local Classes = require("./Classes")
local Proxy = require("./Proxy")
local Signal = require("./Signal")

local Node = {}
Proxy.bind(Node)

Node.NEVER_REPLICATED = {
	CurrentCamera = true,
	EvaluationThrottled = true,
	FloorMaterial = true,
	LocalTransparencyModifier = true,
	Transform = true,
}

local NEVER_CLONED = {
	Humanoid = {
		Jump = true,
		PlatformStand = true,
		Sit = true,
		WalkToPoint = true,
		moveToId = true,
		walk = true,
	},
	Motor6D = { Transform = true },
	Bone = { Transform = true },
}

local made = 0

-- The nodes that key a table, oldest first. The table's own order differs from run to run.
function Node.keys(map)
	local nodes = {}
	for node in map do
		table.insert(nodes, node)
	end
	table.sort(nodes, function(a, b)
		return a.serial < b.serial
	end)
	return nodes
end

function Node.new(peer, className, props, parent)
	local class = Classes.get(className)
	made += 1
	local node = {
		serial = made,
		peer = peer,
		class = class,
		props = setmetatable({ Name = className }, class.fallback),
		visit = 0, -- how many times it has entered the DataModel
		children = {},
		attributes = {},
		tags = {},
		referrers = {}, -- the nodes with a property that points here, once for each property
	}
	for key, value in props or {} do
		Node.set(node, key, value)
	end
	Node.setParent(node, parent)
	return node
end

function Node.signal(node, name)
	node.signals = node.signals or {}
	node.signals[name] = node.signals[name] or Signal.new(node.peer)
	return node.signals[name]
end

function Node.fire(node, name, ...)
	local signal = node.signals and node.signals[name]
	if signal then
		Signal.fire(signal, ...)
	end
end

-- Notes a change for the end of the frame, when only its last value is sent.
function Node.mark(node, kind, key)
	local id = kind .. (key or "")
	node.marked = node.marked or {}
	if not node.marked[id] then
		node.marked[id] = true
		table.insert(node.peer.changes, { node = node, kind = kind, key = key })
	end
end

local function replicate(node, kind, key)
	if node.peer.isServer and node.inGame then
		Node.mark(node, kind, key)
	end
end

function Node.announce(node, key, value)
	if node.signals then
		Node.fire(node, "." .. key)
		if not node.class.isA.ValueBase then
			Node.fire(node, "Changed", key)
		elseif key == "Value" then
			Node.fire(node, "Changed", if type(value) == "table" then Proxy.of(value) else value)
		end
	end
end

function Node.set(node, key, value, locally)
	local old = node.props[key]
	if old == value then
		return
	end
	node.props[key] = value
	if type(old) == "table" then
		table.remove(old.referrers, table.find(old.referrers, node))
	end
	if type(value) == "table" then
		table.insert(value.referrers, node)
	end
	if not locally and not Node.NEVER_REPLICATED[key] then
		replicate(node, "property", key)
	end
	if node.class.changed[key] then
		node.class.changed[key](node, old)
	end
	Node.announce(node, key, value)
end

function Node.setAttribute(node, name, value)
	if node.attributes[name] ~= value then
		node.attributes[name] = value
		replicate(node, "attribute", name)
		Node.fire(node, "@" .. name)
		Node.fire(node, "AttributeChanged", name)
	end
end

local function announceTag(node, tag, present)
	local service = node.peer.services.CollectionService
	Node.fire(service, (if present then "+" else "-") .. tag, Proxy.of(node))
end

function Node.setTag(node, tag, present)
	if node.tags[tag] ~= present then
		node.tags[tag] = present
		replicate(node, "tag", tag)
		if node.inGame then
			announceTag(node, tag, present)
		end
	end
end

-- The node and then its descendants, depth first.
function Node.subtree(node, list)
	list = list or {}
	table.insert(list, node)
	for _, child in node.children do
		Node.subtree(child, list)
	end
	return list
end

function Node.child(node, name)
	for _, child in node.children do
		if child.props.Name == name then
			return child
		end
	end
	return nil
end

function Node.childOfClass(node, className)
	for _, child in node.children do
		if child.class.isA[className] then
			return child
		end
	end
	return nil
end

function Node.within(node, ancestor)
	while node and node ~= ancestor do
		node = node.parent
	end
	return node ~= nil
end

-- No client is sent what the server keeps in a Camera.
function Node.inCamera(node)
	return node ~= nil and (node.class.isA.Camera or Node.inCamera(node.parent))
end

-- The client whose player has `model`, one of the server's nodes, as its Character; or nil.
function Node.findCharacterClient(model)
	for _, referrer in model.referrers do
		if referrer.class.isA.Player and referrer.props.Character == model then
			return referrer.client
		end
	end
	return nil
end

function Node.path(node)
	local top = not node.parent or node.parent == node.peer.root
	return if top then node.props.Name else `{Node.path(node.parent)}.{node.props.Name}`
end

local function tellAncestors(ancestor, event, nodes)
	while ancestor do
		if ancestor.signals and ancestor.signals[event] then
			for _, node in nodes do
				Node.fire(ancestor, event, Proxy.of(node))
			end
		end
		ancestor = ancestor.parent
	end
end

function Node.setParent(node, parent)
	local old, peer = node.parent, node.peer
	if old == parent then
		return
	end
	assert(not node.destroyed, "The Parent property is locked: the instance was destroyed")
	assert(
		not node.leaving,
		"Something unexpectedly tried to set the parent while it was being set"
	)
	assert(
		not Node.within(parent, node),
		"Attempt to set parent would result in circular reference"
	)
	node.leaving = true
	tellAncestors(old, "DescendantRemoving", Node.subtree(node))
	node.leaving = nil
	if old then
		table.remove(old.children, table.find(old.children, node))
	end
	if parent then
		table.insert(parent.children, node)
	end
	node.parent = parent

	local nodes, wasInGame = Node.subtree(node), node.inGame or false
	local inGame, inWorkspace = Node.within(node, peer.root), Node.within(node, peer.space)
	if peer.isServer and (inGame or wasInGame) then
		Node.mark(node, "parent")
	end
	for _, moved in nodes do
		moved.inGame, moved.inWorkspace = inGame, inWorkspace
		moved.visit += if inGame and not wasInGame then 1 else 0
	end
	for _, moved in nodes do
		if moved.class.hooks.moved then
			moved.class.hooks.moved(moved, wasInGame)
		end
	end

	if old and old.signals then
		Node.fire(old, "ChildRemoved", Proxy.of(node))
	end
	if parent and parent.signals then
		Node.fire(parent, "ChildAdded", Proxy.of(node))
	end
	tellAncestors(parent, "DescendantAdded", nodes)
	for _, moved in nodes do
		if moved.signals then
			Node.fire(moved, "AncestryChanged", Proxy.of(node), Proxy.of(parent))
		end
		if inGame ~= wasInGame then
			for tag in table.clone(moved.tags) do
				announceTag(moved, tag, inGame)
			end
		end
	end
	Node.announce(node, "Parent")
end

function Node.destroy(node)
	if node.dying then
		return
	end
	node.dying = true
	Node.fire(node, "Destroying")
	Node.setParent(node, nil)
	node.destroyed = true
	node.peer.created[node] = nil
	for _, child in table.clone(node.children) do
		Node.destroy(child)
	end
	for _, signal in node.signals or {} do
		Signal.destroy(signal)
	end
end

-- Copies a tree for `peer`, leaving out what is not Archivable. References inside it are remapped.
-- `copies` is filled with each node's copy.
function Node.copy(source, peer, copies)
	local originals = {}
	copies = copies or {}
	local function copy(original, parent)
		local node = Node.new(peer, original.class.name, nil, parent)
		node.attributes, node.tags = table.clone(original.attributes), table.clone(original.tags)
		copies[original] = node
		table.insert(originals, original)
		for _, child in original.children do
			if child.props.Archivable ~= false then
				copy(child, node)
			end
		end
	end
	copy(source)
	for _, original in originals do
		local skippedKeys = NEVER_CLONED[original.class.name]
		for key, value in original.props do
			if not (skippedKeys and skippedKeys[key]) then
				Node.set(copies[original], key, copies[value] or value)
			end
		end
	end
	return copies[source]
end

return Node

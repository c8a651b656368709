-- The face that a node shows to scripts: a strict Instance that counts every use.

local Classes = require("./Classes")
local SimulationAccess = require("./SimulationAccess")

local Proxy = {}

-- Filled in by Node, which itself needs proxies for the arguments of events.
local Node

function Proxy.bind(nodeModule)
	Node = nodeModule
end

function Proxy.node(value, peer)
	local meta = type(value) == "userdata" and getmetatable(value)
	local node = type(meta) == "table" and meta.node
	if not node then
		error(`Instance expected, got {typeof(value)}`, 0)
	elseif peer and node.peer ~= peer then
		error(`{value} belongs to {node.peer.name}, not to {peer.name}; use peer:find`, 0)
	end
	return node
end

function Proxy.count(node, kind, key)
	if node.peer.isInBinding then
		SimulationAccess.check(node, kind, key)
	end
	for _, audit in node.peer.audits do
		audit(node, kind, key)
	end
end

local function method(name, implementation)
	local function call(self, ...)
		local node = Proxy.node(self)
		Proxy.count(node, "calls", name)
		return implementation(node, ...)
	end
	return function()
		return call
	end
end

local function property(class, key)
	local get, described = class.get[key], class.properties[key]
	if not get and not described.stored then
		error(`the test world does not model {class.name}.{key}`, 0)
	end
	local isReference = described ~= nil and described.datatype == "Ref"
	return function(node)
		Proxy.count(node, "reads", key)
		local value = if get then get(node) else node.props[key]
		return if isReference then Proxy.of(value) else value
	end
end

local function reader(class, key)
	if class.methods[key] then
		return method(key, class.methods[key])
	elseif class.events[key] then
		return function(node)
			if node.peer.isInBinding then
				SimulationAccess.check(node, "events", key)
			end
			return Node.signal(node, key)
		end
	elseif class.get[key] or class.properties[key] then
		return property(class, key)
	end
	return nil
end

local function missing(node, key)
	local where = `{node.class.name} "{Node.path(node)}"`
	error(`{key} is not a valid member of {where}, or the test world does not model it`, 3)
end

local function index(proxy, key)
	local node = getmetatable(proxy).node
	local members = node.class.members
	local member = members[key] or reader(node.class, key)
	if member then
		members[key] = member
		return member(node)
	end
	return Proxy.of(Node.child(node, key) or missing(node, key))
end

local function assign(proxy, key, value)
	local node = getmetatable(proxy).node
	local class = node.class
	local described, set = class.properties[key], class.set[key]
	if not (described or class.get[key]) then
		missing(node, key)
	elseif not (described and described.writable) then
		error(`Unable to assign property {key}. Property is read only`, 2)
	elseif not set and not described.stored then
		error(`the test world does not model writing {class.name}.{key}`, 2)
	end
	value = Classes.coerce(key, described.datatype, value)
	if described.datatype == "Ref" then
		value = value and Proxy.node(value, node.peer)
	elseif class.ranges[key] then
		value = math.clamp(value, class.ranges[key][1], class.ranges[key][2])
	end
	Proxy.count(node, "writes", key)
	if set then
		set(node, value)
	else
		Node.set(node, key, value)
	end
end

local function name(proxy)
	return getmetatable(proxy).node.props.Name
end

function Proxy.of(node)
	if node and not node.proxy then
		node.proxy = newproxy(true)
		local meta = getmetatable(node.proxy)
		meta.node, meta.robloxType = node, "Instance"
		meta.__index, meta.__newindex, meta.__tostring = index, assign, name
	end
	return if node then node.proxy else nil
end

function Proxy.list(nodes)
	local proxies = table.create(#nodes)
	for position, node in nodes do
		proxies[position] = Proxy.of(node)
	end
	return proxies
end

return Proxy

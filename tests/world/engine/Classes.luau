-- What each class is: Roblox's reflection database, plus the members that this world models.

local roblox = require("@lune/roblox")

local Datatypes = require("./Datatypes")

local Classes = {}

local database = roblox.getReflectionDatabase()
local definitions, classes = {}, {}

local SECTIONS = { "ranges", "defaults", "get", "set", "methods", "events", "changed", "hooks" }

--[[
	Models members of a class and of its subclasses. Every section is optional.

	ranges    { min, max } for each number that a write is clamped to
	defaults  stored properties for which the database has no value
	get, set  computed properties: (node) and (node, value)
	methods   (node, ...)
	events    a list of names
	changed   (node, old), after a stored property changes
	hooks     `moved(node, wasInGame)`, after its ancestry changes
]]
function Classes.define(name, definition)
	assert(database:GetClass(name), `Roblox has no class {name}`)
	assert(next(classes) == nil, "define members before the first instance is made")
	local events = {}
	for _, event in definition.events or {} do
		events[event] = true
	end
	definition.events = events
	definitions[name] = definitions[name] or {}
	table.insert(definitions[name], definition)
end

local function read(instance, key)
	return instance[key]
end

local function describe(class, key, property, sample)
	local access, tags = property.Scriptability, property.Tags
	if (access ~= "Read" and access ~= "ReadWrite") or table.find(tags, "Deprecated") then
		return
	end
	local writable = access == "ReadWrite" and not table.find(tags, "ReadOnly")
	local known, default = pcall(read, sample, key)
	-- The engine computes what is read-only, so its default would be a guess.
	local stored = class.defaults[key] ~= nil or (known and writable and key ~= "Parent")
	if stored and class.defaults[key] == nil then
		class.defaults[key] = Datatypes.intern(default)
	end
	class.properties[key] = { datatype = property.Datatype, writable = writable, stored = stored }
end

local function inherit(lineage, section)
	local members = {}
	for _, ancestor in lineage do
		for _, definition in definitions[ancestor.Name] or {} do
			for key, value in definition[section] or {} do
				members[key] = value
			end
		end
	end
	return members
end

local function build(name)
	local entry = database:GetClass(name) or error(`Roblox has no class "{name}"`, 0)
	local class = { name = name, tags = entry.Tags, isA = {}, properties = {}, members = {} }
	local lineage = {}
	while entry do
		table.insert(lineage, 1, entry)
		class.isA[entry.Name] = true
		entry = entry.Superclass and database:GetClass(entry.Superclass)
	end
	for _, section in SECTIONS do
		class[section] = inherit(lineage, section)
	end
	local sample = roblox.Instance.new(name)
	for _, ancestor in lineage do
		for key, property in ancestor.Properties do
			describe(class, key, property, sample)
		end
	end
	class.fallback = { __index = class.defaults }
	return class
end

function Classes.get(name)
	classes[name] = classes[name] or build(name)
	return classes[name]
end

-- Throws unless every number in `value` is finite. Only a cap (MaxForce...) may be math.huge.
function Classes.checkFinite(key, value)
	local kind, total = typeof(value), 0
	if kind == "number" then
		total = value
	elseif kind == "Vector3" then
		total = value.X + value.Y + value.Z
	elseif kind == "Vector2" then
		total = value.X + value.Y
	elseif kind == "CFrame" then
		local x, y, z, a, b, c, d, e, f, g, h, i = value:GetComponents()
		total = (x + y + z) + (a + b + c) + (d + e + f) + (g + h + i)
	elseif kind == "PhysicalProperties" then
		total = value.Density + value.Friction + value.Elasticity
	end
	if total - total ~= 0 and not (total == math.huge and string.find(key, "^Max")) then
		error(`{key} was given a value that is not finite: {value}`, 0)
	end
end

local LUAU_TYPES = {
	Bool = "boolean",
	Color3uint8 = "Color3",
	ContentId = "string",
	Float32 = "number",
	Float64 = "number",
	Int32 = "number",
	Int64 = "number",
	Ref = "Instance",
	String = "string",
}

-- Checks a script's value against a property's type, and returns it as the engine would store it.
function Classes.coerce(key, datatype, value)
	local kind = Datatypes.typeof(value)
	if value == nil and (datatype == "Ref" or datatype == "PhysicalProperties") then
		return nil
	elseif kind == "EnumItem" and tostring(value.EnumType) == datatype then
		return Datatypes.intern(value)
	elseif kind ~= (LUAU_TYPES[datatype] or datatype) then
		local expected = LUAU_TYPES[datatype] or datatype
		error(`Unable to assign property {key}. {expected} expected, got {kind}`, 0)
	elseif datatype == "Float32" then
		value = vector.create(value, 0, 0).x
	end
	Classes.checkFinite(key, value)
	return if datatype == "Int32" or datatype == "Int64" then (math.modf(value)) else value
end

return Classes

-- Roblox's value types: Lune's own, corrected where they are wrong, and the ones that it lacks.

local roblox = require("@lune/roblox")

local LuneCFrame, Vector3 = roblox.CFrame, roblox.Vector3

local Datatypes = { Vector3 = Vector3, Vector2 = roblox.Vector2 }

-- Lune makes a new object each time that an item is named. Roblox's are unique, and so can be keys.
local function remembering(make)
	return setmetatable({}, {
		__index = function(cache, name)
			cache[name] = make(name)
			return cache[name]
		end,
	})
end

Datatypes.Enum = remembering(function(enumName)
	local enum = roblox.Enum[enumName]
	return remembering(function(itemName)
		return enum[itemName]
	end)
end)

function Datatypes.intern(value)
	if typeof(value) ~= "EnumItem" then
		return value
	end
	local enumName = string.match(tostring(value), "^Enum%.(%w+)")
	return Datatypes.Enum[enumName][value.Name]
end

local CFrame = table.clone(LuneCFrame)
Datatypes.CFrame = CFrame

function CFrame.lookAlong(at, direction, up)
	local back = -direction.Unit
	local right = (up or Vector3.yAxis):Cross(back)
	right = if right.Magnitude < 1e-6 then Vector3.xAxis else right.Unit
	return LuneCFrame.fromMatrix(at, right, back:Cross(right), back)
end

function CFrame.lookAt(at, target, up)
	return CFrame.lookAlong(at, target - at, up)
end

function CFrame.fromAxisAngle(axis, angle)
	return LuneCFrame.fromAxisAngle(axis.Unit, angle)
end

function CFrame.new(...)
	local count = select("#", ...)
	if count == 2 then
		return CFrame.lookAt(...)
	elseif count == 7 then
		local x, y, z, qx, qy, qz, qw = ...
		local size = math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
		return LuneCFrame.new(x, y, z, qx / size, qy / size, qz / size, qw / size)
	end
	return LuneCFrame.new(...)
end

-- Of density, friction, elasticity, frictionWeight and elasticityWeight.
local PHYSICAL_RANGES = { { 0.0001, 100 }, { 0, 2 }, { 0, 1 }, { 0, 100 }, { 0, 100 } }

Datatypes.PhysicalProperties = {
	new = function(...)
		local arguments = { ... }
		for index, range in PHYSICAL_RANGES do
			if type(arguments[index]) == "number" then
				arguments[index] = math.clamp(arguments[index], range[1], range[2])
			end
		end
		return roblox.PhysicalProperties.new(table.unpack(arguments))
	end,
}

-- The engine does its own sums in Luau's native vectors, which are far quicker than Lune's.
function Datatypes.toNative(value)
	return vector.create(value.X, value.Y, value.Z)
end

function Datatypes.toVector3(value)
	return Vector3.new(value.x, value.y, value.z)
end

function Datatypes.typeof(value)
	local name = typeof(value)
	if name == "userdata" or name == "table" then
		local meta = getmetatable(value)
		return type(meta) == "table" and rawget(meta, "robloxType") or name
	end
	return name
end

-- The metatable of an engine object that is not an instance. An unknown member throws.
function Datatypes.object(name, methods)
	local function refuse(_, key)
		error(`{key} is not a member of {name} that the test world models`, 2)
	end
	setmetatable(methods, { __index = refuse })
	return { robloxType = name, __index = methods, __newindex = refuse }
end

local Random = {}
local RANDOM = Datatypes.object("Random", Random)

function Random:NextNumber(low, high)
	self.state = self.state * 48271 % 2147483647
	return (low or 0) + self.state / 2147483647 * ((high or 1) - (low or 0))
end

function Random:NextInteger(low, high)
	return math.floor(self:NextNumber(low, high + 1))
end

function Random:NextUnitVector()
	local y, turn = self:NextNumber(-1, 1), self:NextNumber(0, 2 * math.pi)
	local radius = math.sqrt(1 - y * y)
	return Vector3.new(radius * math.cos(turn), y, radius * math.sin(turn))
end

function Datatypes.random(seed)
	-- The sine spreads neighbouring seeds, whose sequences would otherwise start alike.
	local state = math.floor(math.abs(math.sin(math.floor(seed) + 0.5)) * 1e15) % 2147483646 + 1
	return setmetatable({ state = state }, RANDOM)
end

return Datatypes

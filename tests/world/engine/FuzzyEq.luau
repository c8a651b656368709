--[[
	Roblox's FuzzyEq. Lune's has an absolute tolerance and never throws, and the methods of Lune's
	datatypes cannot be replaced, so the calls in a script's source are redirected here.
]]

local FuzzyEq = {}

FuzzyEq.GLOBAL_NAME = "engineFuzzyEq"

local DEFAULT_TOLERANCE = 1e-5
local MAX_CFRAME_TOLERANCE = vector.create(0.1, 0, 0).x -- as a float32

local function areComponentsNear(a, b, tolerance)
	for _, axis in if typeof(a) == "Vector2" then { "X", "Y" } else { "X", "Y", "Z" } do
		local x, y = a[axis], b[axis]
		local isNear = x == y or math.abs(x - y) <= tolerance * (math.abs(x) + 1)
		if not isNear then
			return false
		end
	end
	return true
end

-- For a small rotation between the CFrames `a` and `b`, its angle in radians.
local function computeRotationDistance(a, b)
	local x, y, z = a.XVector - b.XVector, a.YVector - b.YVector, a.ZVector - b.ZVector
	return math.sqrt((x:Dot(x) + y:Dot(y) + z:Dot(z)) / 2)
end

function FuzzyEq.compare(a, b, ...)
	if typeof(a) ~= typeof(b) then
		error(`invalid argument #2 ({typeof(a)} expected, got {typeof(b)})`, 2)
	end
	local tolerance = if select("#", ...) > 0 then tonumber((...)) else DEFAULT_TOLERANCE
	if not tolerance then
		error(`invalid argument #3 (number expected, got {typeof((...))})`, 2)
	elseif typeof(a) ~= "CFrame" then
		return areComponentsNear(a, b, tolerance)
	end
	tolerance = math.abs(tolerance)
	if tolerance > MAX_CFRAME_TOLERANCE then
		error("The eps value provided to FuzzyEq should be a small positive value <= 0.1", 2)
	end
	return areComponentsNear(a, b, tolerance) and computeRotationDistance(a, b) <= tolerance
end

-- The length of the prefix expression, such as `a.b[1]:c(2).d`, with which `source` ends.
local function measureReceiver(source)
	local reversed, length = string.reverse(source), 0
	while true do
		local brackets = string.match(reversed, "^%b)(", length + 1)
			or string.match(reversed, "^%b][", length + 1)
		local member = string.match(reversed, "^[%w_]+[.:]%f[^.:]%s*", length + 1)
		if not (brackets or member) then
			return length + #string.match(reversed, "^[%w_]*", length + 1)
		end
		length += #(brackets or member)
	end
end

-- Rewrites each `a:FuzzyEq(b)` in `source` as `engineFuzzyEq(a, b)`. Line numbers do not change.
function FuzzyEq.redirectCalls(source)
	while true do
		local first, last = string.find(source, ":FuzzyEq(", 1, true)
		if not first then
			return source
		end
		local before, whitespace = string.match(string.sub(source, 1, first - 1), "^(.*%S)(%s*)$")
		local receiverStart = #before - measureReceiver(before) + 1
		source = string.sub(before, 1, receiverStart - 1)
			.. `{FuzzyEq.GLOBAL_NAME}({string.sub(before, receiverStart)},{whitespace}`
			.. string.sub(source, last + 1)
	end
end

return FuzzyEq

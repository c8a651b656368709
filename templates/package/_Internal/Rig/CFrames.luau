--!strict
-- Compares CFrames in world space. CFrame:FuzzyEq cannot: its position tolerance is multiplied by
-- the distance from the origin, so 1e-3 allows half a stud at 500 studs.

local POSITION_TOLERANCE = 1e-3 -- studs
local AXIS_TOLERANCE = 1e-3 -- radians
local ROUNDING_ERROR = 2 ^ -22 -- relative to a position's magnitude: two float32 roundings

local CFrames = {}

--- Whether `actual` equals `expected` within 0.001 studs and radians, plus float32 rounding.
function CFrames.isNear(actual: CFrame, expected: CFrame): boolean
	local position = expected.Position
	local tolerance = POSITION_TOLERANCE + position.Magnitude * ROUNDING_ERROR
	return (actual.Position - position).Magnitude <= tolerance
		and (actual.XVector - expected.XVector).Magnitude <= AXIS_TOLERANCE
		and (actual.YVector - expected.YVector).Magnitude <= AXIS_TOLERANCE
end

return table.freeze(CFrames)

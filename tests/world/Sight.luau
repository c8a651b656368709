-- What can be seen of one peer's copy of a character, for scenarios with `physics`.

local Body = require("./Body")
local Game = require("./Game")
local Trials = require("./Trials")
local World = require("./engine/World")

local CFrame = World.CFrame

local Sight = {}

-- How far each joint may turn while its body stands: least and most pitch, yaw and roll, in rad.
-- Roll is for the right side.
local RANGES = {
	Root = { -0.7, 0.7, -1, 1, -0.5, 0.5 },
	Waist = { -0.9, 0.6, -0.8, 0.8, -0.5, 0.5 },
	Neck = { -0.8, 0.8, -1.1, 1.1, -0.6, 0.6 },
	Shoulder = { -1.3, 3, -1.4, 1.4, -0.5, 2.6 },
	Elbow = { 0, 2.4, 0, 0, 0, 0 },
	Wrist = { -1, 1, -0.8, 0.8, -0.6, 0.6 },
	Hip = { -0.9, 2.3, -1, 1, -0.9, 1.1 },
	Knee = { -2.5, 0, 0, 0, 0, 0 },
	Ankle = { -0.9, 1.1, -0.7, 0.7, -0.8, 0.8 },
}

Sight.joints = Body.joints

-- The joints of `character`. A measurement over none would pass any bound.
local function getRequiredJoints(character)
	local joints = Body.joints(character)
	assert(#joints > 0, `{character} has no joints to measure`)
	return joints
end

-- Tracks the maximum of some samples, at least 0, and where it was taken. A sample that is NaN
-- throws, and so does `atMost` before the first sample.
function Sight.worst()
	local worst = { value = 0, where = "nowhere", sampleCount = 0 }
	function worst.note(value, where)
		if value ~= value then
			error(`the sample at {where} is NaN`, 2)
		end
		worst.sampleCount += 1
		if value > worst.value then
			worst.value, worst.where = value, where
		end
	end
	function worst.atMost(limit, what)
		if worst.sampleCount == 0 then
			error(`{what}: no sample was taken`, 2)
		elseif not (worst.value <= limit) then
			error(
				`{what}: {string.format("%.2f", worst.value)} at {worst.where}; at most {limit}`,
				2
			)
		end
	end
	return worst
end

-- The most studs by which a joint has come apart, and its name. Root slides by design, and so do
-- R6's limbs, of which only a loose one's socket counts.
function Sight.gap(character)
	local worst = Sight.worst()
	for _, joint in getRequiredJoints(character) do
		local held = joint
		if Body.isR6(character) then
			held = not joint.Enabled and joint.Part1.TeeterSocket
		end
		if held and joint.Name ~= "Root" then
			local above, below = Body.ends(held)
			local gap = (above.Position - below.Position).Magnitude
			if held ~= joint then -- an R6 limb that is where its pose slides it has not come away
				local posed = joint.Part0.CFrame * joint.C0 * joint.Transform * joint.C1:Inverse()
				gap = math.min(gap, (posed.Position - joint.Part1.Position).Magnitude)
			end
			worst.note(gap, joint.Name)
		end
	end
	return worst.value, worst.where
end

-- Degrees from a turn to the nearest one in a range. Angles near a yaw of 90 degrees are
-- ill-defined, so it searches from the clamped ones.
local function degreesOutside(turn, range)
	local angles, inside = { turn:ToEulerAnglesXYZ() }, true
	for axis, angle in angles do
		angles[axis] = math.clamp(angle, range[2 * axis - 1], range[2 * axis])
		inside = inside and math.abs(angles[axis] - angle) < 1e-3
	end
	local function distance(tried)
		local rest = CFrame.Angles(table.unpack(tried)):ToObjectSpace(turn)
		local trace = rest.XVector.X + rest.YVector.Y + rest.ZVector.Z
		return math.deg(math.acos(math.clamp((trace - 1) / 2, -1, 1)))
	end
	local least, stride = if inside then 0 else distance(angles), math.pi
	while least > 10 and stride > 0.01 do
		local before = least
		for move = 0, 26 do
			local tried = {}
			for axis, angle in angles do
				local moved = angle + (move // 3 ^ (axis - 1) % 3 - 1) * stride
				tried[axis] = math.clamp(moved, range[2 * axis - 1], range[2 * axis])
			end
			local away = distance(tried)
			if away < least - 0.01 then
				least, angles = away, tried
			end
		end
		stride /= if least < before then 1 else 2
	end
	return least
end

-- The most degrees by which a joint is beyond its range, and its name.
function Sight.strain(character)
	local worst = Sight.worst()
	for _, joint in getRequiredJoints(character) do
		local range = table.clone(RANGES[string.match(joint.Name, "%u%l+$")] or RANGES.Root)
		if string.find(joint.Name, " Shoulder$") then
			range[5] = -1 -- an R6 arm points at its hand, which may cross the chest to a wound
		end
		if string.find(joint.Name, "^Left") then
			range[5], range[6] = -range[6], -range[5]
		end
		local turn = joint.Part0.CFrame:ToObjectSpace(joint.Part1.CFrame)
		worst.note(degreesOutside(turn, range), joint.Name)
	end
	return worst.value, worst.where
end

-- The names of the joints that physics moves.
function Sight.loose(character)
	local names = {}
	for _, joint in Sight.joints(character) do
		local part, parent = Body.partsOf(joint)
		if parent.AssemblyRootPart ~= part.AssemblyRootPart then
			table.insert(names, joint.Name)
		end
	end
	return names
end

-- Calls `look` after each frame, for some seconds.
function Sight.during(world, seconds, look)
	local frameCount = math.round(seconds * world.server.fps)
	assert(frameCount > 0, `{seconds} seconds is less than one frame`)
	for _ = 1, frameCount do
		world:step()
		look()
	end
end

-- Calls `look` after each frame, until a second after the character's reaction has ended.
function Sight.throughout(world, character, look)
	world:stepUntil(function()
		look()
		return world.server.Teeter.GetState(character) == Game.IDLE
	end)
	Sight.during(world, 1, look)
end

Sight.trials = Trials.run

return Sight

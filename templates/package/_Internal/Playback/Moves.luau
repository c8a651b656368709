--!strict
-- Follows a move's course on this peer: looks for what is in its way, and says where it has led.

local CFrames = require("../Rig/CFrames")
local Characters = require("../Runtime/Characters")
local Course = require("../Model/Character/Course")
local Facts = require("../Model/Rules/Facts")
local Following = require("../Model/Character/Following")
local GameMovers = require("../Rig/GameMovers")
local JointTable = require("../Model/Skeleton/Joints")
local Messages = require("../Model/Character/Messages")
local Modes = require("../Model/Character/Modes")
local Probes = require("../Rig/Probes")
local RootControl = require("../Rig/RootControl")
local Rules = require("../Model/Rules/Probes")

type Playing = Characters.Playing

local function distanceOf(result: RaycastResult?): number
	return if result then result.Distance else math.huge
end

-- Returns any wall ahead.
local function probe(playing: Playing, course: Course.Course, reach: number): RaycastResult?
	local rig, path = playing.Rig, course.Path
	local from = Vector3.new(course.GoalPositionX, course.GoalPositionY, course.GoalPositionZ)
		+ playing.Sensor.Drift
	local ahead = Probes.cast(rig, from, Vector3.new(path.WayX, 0, path.WayZ) * reach)
	local wall = if ahead and Rules.isWall(ahead.Normal.Y) then ahead else nil
	course.Ahead = distanceOf(wall)
	if wall then
		course.WallNormalX, course.WallNormalZ = wall.Normal.X, wall.Normal.Z
	end
	if course.Flies then
		course.Above = distanceOf(Probes.cast(rig, from, Vector3.yAxis * reach))
		course.Below = distanceOf(Probes.cast(rig, from, -Vector3.yAxis * reach))
	end
	return wall
end

local Moves = {}

--- Once the senses have been read, in a frame of so many ticks. Returns the impact, and the
--- wall, if a flight has just been stopped by one.
function Moves.follow(
	record: Characters.Record,
	playing: Playing,
	course: Course.Course,
	looksOn: boolean,
	ticks: number,
	now: number,
	seconds: number
): (Messages.Impacted?, BasePart?)
	local played, senses =
		Following.tickOf(course, record.Character, ticks, now), playing.Sensor.Senses
	local floor = record.Facts.Floor
	local wall = if played > course.Played
		then probe(playing, course, Course.reachFor(course, played))
		else nil
	course.FloorVelocityX, course.FloorVelocityZ, course.Crash = floor.VelocityX, floor.VelocityZ, 0
	Following.follow(playing.Shown, course, playing.Body, senses, played, looksOn, seconds)
	if not wall or course.Crash == 0 then
		return nil, nil
	end
	-- stylua: ignore
	return {
		Tick = Messages.shortTick(now), Joint = JointTable.Joint.Root, Speed = course.Crash,
		NormalX = wall.Normal.X, NormalY = wall.Normal.Y, NormalZ = wall.Normal.Z,
	}, wall.Instance :: BasePart
end

-- In each frame of a slide: keeps a step or a crate from flinging the root upward.
local function holdDown(playing: Playing, floorClimb: number)
	local rig, control = playing.Rig, playing.Control
	local velocity = rig.Root.AssemblyLinearVelocity
	local climb, isJumping =
		velocity.Y - floorClimb, rig.Humanoid:GetState() == Enum.HumanoidStateType.Jumping
	local kept = Following.slideClimb(climb, control.Climb or climb, isJumping, rig.Skeleton.Scale)
	control.Climb = if isJumping then nil else kept -- its jump may be yet to come
	if kept < climb then
		rig.Root.AssemblyLinearVelocity = Vector3.new(velocity.X, floorClimb + kept, velocity.Z)
	end
end

--- How a course has the root turned.
function Moves.rotationOf(course: Course.Course): CFrame
	-- stylua: ignore
	return CFrame.new(
		0, 0, 0,
		course.GoalRotationRightX, course.GoalRotationUpX, course.GoalRotationBackX,
		course.GoalRotationRightY, course.GoalRotationUpY, course.GoalRotationBackY,
		course.GoalRotationRightZ, course.GoalRotationUpZ, course.GoalRotationBackZ
	)
end

--- Driver: moves the root in each frame of a hit-stop, a slide, a flight or a slowed walk.
function Moves.driveRoot(
	record: Characters.Record,
	playing: Playing,
	facts: Facts.Facts,
	now: number
)
	local rig, control, course = playing.Rig, playing.Control, playing.Shown.Course
	local character, walk = record.Character, rig.Humanoid:GetMoveVelocity()
	local x, y, z = Following.rootVelocity(playing.Shown, character, facts, walk.X, walk.Z, now)
	RootControl.steer(control, x, y, z, course and Moves.rotationOf(course))
	if control.Root == Modes.Root.Sliding then
		holdDown(playing, facts.Floor.VelocityY)
	elseif control.Push and control.GameMovers then
		local acceleration = GameMovers.getMaxAcceleration(control.GameMovers, rig)
		control.Push.Enabled =
			Following.shouldSlowWalk(character, facts, walk.X, walk.Z, acceleration)
	end
end

--- Onlooker, after physics: puts a root that is late where the course has it. A Transform could
--- not, since the root moves and turns after that is written.
function Moves.placeRoot(playing: Playing)
	local course, root = playing.Shown.Course, playing.Rig.Root
	if not (course and course.Share > 0) then
		return
	end
	if playing.Fall and next(playing.Fall.Bends) then
		course.Waited = math.huge -- its limbs' physics has come, so it has landed
	end
	local late = root.CFrame
	local place = Vector3.new(course.DrawnX, course.DrawnY, course.DrawnZ) + playing.Sensor.Drift
	root.CFrame = late.Rotation:Lerp(
		Moves.rotationOf(course),
		if course.Flies then course.Share else 0
	) + place
	playing.Placed = { Late = late, Drawn = root.CFrame }
end

--- Before anything reads that root: puts it back, unless its owner's data has moved it since.
function Moves.liftRoot(playing: Playing)
	local placed, root = playing.Placed, playing.Rig.Root
	playing.Placed = nil
	if placed and CFrames.isNear(root.CFrame, placed.Drawn) then
		root.CFrame = placed.Late
	end
end

return table.freeze(Moves)

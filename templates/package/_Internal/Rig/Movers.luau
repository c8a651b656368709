--!strict
-- The constraints with which a driver moves the root. They exist on that peer alone.

local Rig = require("../Rig")
local UndoLog = require("./UndoLog")

-- Strong enough to overrule a walking Humanoid, so that WalkSpeed is never touched.
local ACCELERATION = 4000 -- block-rig studs/s²
local MOVE_ACCELERATION = 10000 -- studs/s² at any size, since a move is as long at any
local ANGULAR_ACCELERATION = 4000 -- rad/s²
local RISE_SPEED = 35 -- block-rig studs/s, so that a body which was held back is not flung
local GRIP_LEVER = 0.3 -- block-rig studs off its point at which a body's weight starts to turn it
local RESPONSIVENESS = 200 -- the engine's stiffest

local function forceFor(rig: Rig.Rig): number
	return Rig.mass(rig) * (ACCELERATION * rig.Skeleton.Scale + workspace.Gravity)
end

local function attach(
	log: UndoLog.UndoLog,
	rig: Rig.Rig,
	mover: Constraint,
	name: string,
	part: BasePart?
)
	local attachment = Instance.new("Attachment")
	attachment.Name = name
	mover.Attachment0 = attachment
	mover.Parent = attachment
	UndoLog.add(log, attachment, part or rig.Root)
end

local Movers = {}

--- Sets the root's velocity over the ground, and leaves height to the Humanoid and gravity.
function Movers.lurch(log: UndoLog.UndoLog, rig: Rig.Rig): LinearVelocity
	local mover = Instance.new("LinearVelocity")
	mover.RelativeTo = Enum.ActuatorRelativeTo.World
	mover.VelocityConstraintMode = Enum.VelocityConstraintMode.Plane
	mover.PrimaryTangentAxis = Vector3.xAxis
	mover.SecondaryTangentAxis = Vector3.zAxis
	mover.MaxForce = forceFor(rig)
	attach(log, rig, mover, "TeeterLurch")
	return mover
end

--- Likewise, for a move.
function Movers.slide(log: UndoLog.UndoLog, rig: Rig.Rig): LinearVelocity
	local mover = Movers.lurch(log, rig)
	mover.MaxForce = math.max(mover.MaxForce, Rig.mass(rig) * MOVE_ACCELERATION)
	return mover
end

--- Sets all of the root's velocity.
function Movers.carry(log: UndoLog.UndoLog, rig: Rig.Rig): LinearVelocity
	local mover = Movers.slide(log, rig)
	mover.VelocityConstraintMode = Enum.VelocityConstraintMode.Vector
	return mover
end

--- Turns the root.
function Movers.facing(log: UndoLog.UndoLog, rig: Rig.Rig): AlignOrientation
	local mover = Instance.new("AlignOrientation")
	mover.Mode = Enum.OrientationAlignmentMode.OneAttachment
	mover.Responsiveness = RESPONSIVENESS
	mover.MaxTorque = Rig.mass(rig) * rig.Skeleton.Height ^ 2 * ANGULAR_ACCELERATION
	mover.CFrame = rig.Root.CFrame.Rotation
	attach(log, rig, mover, "TeeterFacing")
	return mover
end

--- Pulls the root, or another part, to a place.
function Movers.pull(log: UndoLog.UndoLog, rig: Rig.Rig, part: BasePart?): AlignPosition
	local mover = Instance.new("AlignPosition")
	mover.Mode = Enum.PositionAlignmentMode.OneAttachment
	mover.Responsiveness = RESPONSIVENESS
	mover.MaxForce = forceFor(rig)
	mover.MaxVelocity = RISE_SPEED * rig.Skeleton.Scale + Rig.velocityOf(rig.Root).Magnitude
	mover.Position = rig.Root.Position
	attach(log, rig, mover, "TeeterPull", part)
	return mover
end

--- Pulls a limp body's part to a place, and brakes its spin as a hand would, so that it hangs still.
function Movers.grip(log: UndoLog.UndoLog, rig: Rig.Rig, part: BasePart): AlignPosition
	local brake = Instance.new("AngularVelocity")
	brake.AngularVelocity = Vector3.zero
	brake.MaxTorque = Rig.mass(rig) * workspace.Gravity * GRIP_LEVER * rig.Skeleton.Scale
	attach(log, rig, brake, "TeeterGrip", part)
	return Movers.pull(log, rig, part)
end

return table.freeze(Movers)

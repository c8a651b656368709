--!strict
-- Carries out, on the driver, what the model says of the root: its Humanoid, movers and velocity.

local Clearance = require("../Model/Rules/Clearance")
local Controllers = require("./Controllers")
local Falling = require("../Model/Motion/Falling")
local GameMovers = require("./GameMovers")
local JointTable = require("../Model/Skeleton/Joints")
local Joints = require("./Joints")
local Limbs = require("./Limbs")
local Modes = require("../Model/Character/Modes")
local Movers = require("./Movers")
local Rig = require("../Rig")
local Throws = require("../Model/Rules/Throws")
local UndoLog = require("./UndoLog")

local Root = Modes.Root
local HumanoidState = Enum.HumanoidStateType

export type RootControl = {
	Rig: Rig.Rig,
	Root: Modes.Root,
	MayJump: boolean,
	Log: UndoLog.UndoLog, -- for this way of moving it
	Colliders: { BasePart }, -- the boxes of a Single Collider avatar
	Release: (() -> ())?, -- makes a ControllerManager let go
	Launch: Throws.Launch?, -- from going limp until the Humanoid, and any hit-stop, has let go
	Push: LinearVelocity?,
	GameMovers: GameMovers.GameMovers?, -- while a walk is slowed
	Facing: AlignOrientation?,
	Pull: AlignPosition?,
	Climb: number?, -- studs/s at which a slide was rising over its floor
	IsSnagged: boolean?, -- something has held a get-up down, so the rest of it collides with nothing
}

type Way = {
	Push: ((log: UndoLog.UndoLog, rig: Rig.Rig) -> LinearVelocity)?,
	Faces: boolean?, -- we turn it
	Asleep: boolean?, -- its Humanoid
}

local WAYS: { [Modes.Root]: Way? } = {
	[Root.AtVelocity] = { Push = Movers.lurch, Faces = true },
	[Root.Sliding] = { Push = Movers.slide, Faces = true },
	[Root.Slowed] = { Push = Movers.slide },
	[Root.Still] = { Push = Movers.carry, Faces = true },
	[Root.Flying] = { Push = Movers.carry, Faces = true, Asleep = true },
	[Root.AlongPath] = { Faces = true, Asleep = true },
	[Root.Free] = { Asleep = true },
}

local DISTRACTIONS = {
	HumanoidState.Climbing,
	HumanoidState.Ragdoll,
	HumanoidState.Seated,
}

-- What a limp body goes on with, once the hit-stop that is about to halt it is over.
local function resumption(rig: Rig.Rig): Throws.Launch
	local launch, velocity = Throws.fromRest(), Rig.velocityOf(rig.Root)
	local throw = Throws.exactThrow(velocity.X, velocity.Y, velocity.Z, 1, velocity.Magnitude)
	launch.Throw, launch.Topple = Throws.replacing(throw), 0
	return launch
end

local RootControl = {}

function RootControl.new(rig: Rig.Rig): RootControl
	return { Rig = rig, Root = Root.Walking, MayJump = true, Log = UndoLog.new(), Colliders = {} }
end

--- Whether a Humanoid has let go of its body.
function RootControl.isAsleep(humanoid: Humanoid): boolean
	local state = humanoid:GetState()
	return state == HumanoidState.Physics
		or state == HumanoidState.FallingDown
		or state == HumanoidState.Dead
end

-- Under the game's own PlatformStand it holds nothing up either, but that is not ours to wake.
local function hasLetGo(humanoid: Humanoid): boolean
	return RootControl.isAsleep(humanoid) or humanoid:GetState() == HumanoidState.PlatformStanding
end

-- Whether neither the Humanoid nor a ControllerManager would brake a throw.
local function isReleased(control: RootControl): boolean
	return control.Release ~= nil or hasLetGo(control.Rig.Humanoid)
end

--- Asks a Humanoid to take its body back. Only the body's owner is obeyed.
function RootControl.wake(humanoid: Humanoid)
	if humanoid.Health > 0 then
		local mayGetUp = humanoid:GetStateEnabled(HumanoidState.GettingUp)
		humanoid:ChangeState(if mayGetUp then HumanoidState.GettingUp else HumanoidState.Running)
	end
end

--- Each frame. The Humanoid leaves Physics when struck, and resets its limbs' collisions.
function RootControl.keepAsleep(control: RootControl)
	local rig, root = control.Rig, control.Root
	local way = WAYS[root]
	if not (way and way.Asleep) then
		return
	end
	-- By way of FallingDown, which stops the stock scripts' tracks and footsteps. Physics does not.
	local state = rig.Humanoid:GetState()
	if control.Release then
		control.Release()
	elseif state == HumanoidState.FallingDown then
		rig.Humanoid:ChangeState(HumanoidState.Physics)
	elseif not hasLetGo(rig.Humanoid) then
		rig.Humanoid:ChangeState(HumanoidState.FallingDown)
	end
	UndoLog.set(control.Log, rig.Root, "CanCollide", false)
	for _, collider in control.Colliders do
		UndoLog.set(control.Log, collider, "CanCollide", false)
	end
	local mayCatch = root == Root.Flying or rig.Skeleton.IsR6
	for _, limb in rig.Limbs do
		if root == Root.Free or limb.Loosened or control.IsSnagged then
			UndoLog.set(control.Log, limb.Part, "CanCollide", not control.IsSnagged)
		elseif mayCatch and JointTable.JOINTS[limb.Index + 1].Side ~= 0 then
			-- R6's limbs collide in Physics, and a posed one would lever the body off its course.
			UndoLog.set(control.Log, limb.Part, "CanCollide", false)
		end
	end
end

-- A Humanoid sets its limbs' CanCollide at each change of state: off once it is back in control,
-- and on when it is dead. A value that was logged in an earlier state must not be restored over that.
local function keepLimbCollisions(control: RootControl)
	local rig = control.Rig
	local isAsleep = RootControl.isAsleep(rig.Humanoid)
	if not rig.Humanoid.EvaluateStateMachine or (isAsleep and not Rig.isDead(rig.Humanoid)) then
		return
	end
	for _, limb in rig.Limbs do
		if JointTable.JOINTS[limb.Index + 1].Side ~= 0 and limb.Part.CanCollide == isAsleep then
			UndoLog.keep(control.Log, limb.Part, "CanCollide")
		end
	end
end

--- Changes how the root moves. Walking lets go altogether.
function RootControl.set(control: RootControl, root: Modes.Root, mayJump: boolean)
	local rig, log, way = control.Rig, control.Log, WAYS[root]
	if control.Root == root and control.MayJump == mayJump then
		return
	end
	if root == Root.Flying and control.Root == Root.Free then
		control.Launch = control.Launch or resumption(rig)
	elseif root ~= Root.Free then
		control.Launch = nil
	end
	local previousWay = WAYS[control.Root]
	if previousWay and previousWay.Asleep then
		keepLimbCollisions(control)
	end
	UndoLog.undo(log)
	control.Root, control.MayJump, control.Release = root, mayJump, nil
	control.Push, control.Facing, control.Pull = nil, nil, nil
	control.Climb, control.IsSnagged, control.GameMovers = nil, nil, nil
	if not way then
		return
	end
	for _, state in DISTRACTIONS do
		UndoLog.setState(log, rig.Humanoid, state, false)
	end
	UndoLog.setState(log, rig.Humanoid, HumanoidState.FallingDown, way.Asleep == true)
	if not mayJump then
		UndoLog.setState(log, rig.Humanoid, HumanoidState.Jumping, false)
	end
	if root == Root.Still then -- a jump goes on afterwards
		local velocity = Rig.velocityOf(rig.Root)
		UndoLog.finally(log, function()
			rig.Root.AssemblyLinearVelocity = velocity
		end)
	end
	control.Push = way.Push and way.Push(log, rig)
	control.GameMovers = if root == Root.Slowed
		then GameMovers.track(log, rig, control.Push)
		else nil
	control.Pull = if root == Root.AlongPath then Movers.pull(log, rig) else nil
	control.Facing = if way.Faces then Movers.facing(log, rig) else nil
	if way.Faces or way.Asleep then
		UndoLog.set(log, rig.Humanoid, "AutoRotate", false)
	end
	if way.Asleep then
		UndoLog.setState(log, rig.Humanoid, HumanoidState.Physics, true)
		control.Colliders, control.Release =
			Rig.colliders(rig), Controllers.releaser(log, rig.Model)
	end
	RootControl.keepAsleep(control)
end

--- Drives a root that moves at a velocity. With no rotation, it keeps the one that it has.
function RootControl.steer(control: RootControl, x: number, y: number, z: number, rotation: CFrame?)
	local push, facing = control.Push, control.Facing
	if push and (control.Root == Root.Flying or control.Root == Root.Still) then
		push.VectorVelocity = Vector3.new(x, y, z)
	elseif push then
		push.PlaneVelocity = Vector2.new(x, z)
	end
	if facing and rotation then
		facing.CFrame = rotation
	end
end

--- Drives a root that moves along a path.
function RootControl.pull(control: RootControl, goal: CFrame)
	if control.Pull and control.Facing then
		control.Pull.Position, control.Facing.CFrame = goal.Position, goal.Rotation
	end
end

--- As `pull`, for a get-up.
function RootControl.raise(control: RootControl, goal: CFrame)
	if Clearance.isSnagged(goal.Y - control.Rig.Root.Position.Y, control.Rig.Skeleton.Scale) then
		control.IsSnagged = true
	end
	RootControl.pull(control, goal)
end

--- Once the Humanoid has let go: each limb, now an assembly of its own, takes on the launch. The
--- body also starts to tip over its centre of mass, which adds no momentum.
function RootControl.launch(control: RootControl)
	local rig, launch = control.Rig, control.Launch
	if not (launch and isReleased(control)) then
		return
	end
	control.Launch = nil
	local velocity = Vector3.new(Throws.launchVelocity(launch, Rig.velocityOf(rig.Root).Y))
	local lurch = velocity - Vector3.new(launch.CarryX, 0, launch.CarryZ)
	local look = rig.Root.CFrame.LookVector
	local x, z = Falling.topplingSpin(lurch.X, lurch.Z, look.X, look.Z, rig.Skeleton.Scale)
	local spin = Vector3.new(x, 0, z) * launch.Topple
	local origin, moment = rig.Root.Position, Vector3.zero
	for _, limb in rig.Limbs do
		moment += (limb.Part.Position - origin) * Rig.getPartMass(limb.Part)
	end
	local centre, inPieces = origin + moment / Rig.mass(rig), Joints.anyLoose(rig)
	for _, limb in rig.Limbs do
		local part = limb.Part
		part.AssemblyAngularVelocity = spin
		part.AssemblyLinearVelocity = if inPieces
			then velocity + spin:Cross(part.Position - centre)
			else velocity
	end
end

-- The velocity of the body's centre of mass, and the fraction of its mass that `limb` has. Returns
-- nil unless every limb is an unanchored assembly of its own.
local function measureLooseBody(rig: Rig.Rig, limb: Rig.Limb): (Vector3?, number)
	local totalMass, momentum = 0, Vector3.zero
	for _, other in rig.Limbs do
		local mass = other.Part.AssemblyMass
		if mass == math.huge or (other.Parent and not Limbs.isLoose(other)) then
			return nil, 0
		end
		totalMass += mass
		momentum += Rig.velocityOf(other.Part) * mass
	end
	return momentum / totalMass, limb.Part.AssemblyMass / totalMass
end

--- Changes the velocity of the whole body, or will once a hit-stop lets go of it.
function RootControl.throw(control: RootControl, throw: Throws.Throw)
	if control.Root == Root.Flying and not control.Launch then
		control.Launch = Throws.fromRest()
	elseif control.Root == Root.Free and not (control.Launch or isReleased(control)) then
		-- This peer took the body over before its last owner could disable the Humanoid.
		local launch, velocity = Throws.fromRest(), Rig.velocityOf(control.Rig.Root)
		launch.VelocityX, launch.VelocityY, launch.VelocityZ = velocity.X, velocity.Y, velocity.Z
		control.Launch = launch
	end
	local rig, launch = control.Rig, control.Launch
	if launch then
		launch.Throw = Throws.bothThrows(launch.Throw, throw)
		return
	end
	local struckLimb, limbVelocity = rig.ByJoint[throw.Joint], Vector3.zero
	local centreVelocity: Vector3?, massFraction = nil, 0
	if struckLimb then
		centreVelocity, massFraction = measureLooseBody(rig, struckLimb)
	end
	local velocity = centreVelocity or Rig.velocityOf(rig.Root)
	local change = Vector3.new(Throws.changeFrom(throw, velocity.X, velocity.Y, velocity.Z))
	if massFraction > 0 then
		local x, y, z, scale = change.X, change.Y, change.Z, rig.Skeleton.Scale
		limbVelocity = Vector3.new(Throws.computeLimbVelocity(x, y, z, massFraction, scale))
		change -= limbVelocity * massFraction
	end
	-- Limbs may share an assembly, so all are read before any is written.
	local before = {}
	for place, limb in rig.Limbs do
		before[place] = limb.Part.AssemblyLinearVelocity
			+ (if limb == struckLimb then limbVelocity else Vector3.zero)
	end
	for place, limb in rig.Limbs do
		limb.Part.AssemblyLinearVelocity = (if throw.Replaces then velocity else before[place])
			+ change
	end
end

return table.freeze(RootControl)

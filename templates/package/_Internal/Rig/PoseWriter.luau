--!strict
-- Lays the model's pose over each joint's Transform.
--
-- With nothing playing, Transform keeps what was written to it, and offsets would pile up. So the
-- pose is lifted off again before the Animator's turn, whether or not it takes it. A joint whose
-- animation is wholly replaced needs neither the lift nor the read.

local Adapter = require("./Adapter")
local JointTable = require("../Model/Skeleton/Joints")
local Pose = require("../Model/Skeleton/Pose")
local Posing = require("../Model/Character/Posing")
local Rig = require("../Rig")

type Layer = {
	Index: number,
	Joint: AnimationConstraint, -- or a Motor6D
	Pivot: Vector3,
	Axes: CFrame?, -- the joint's, unless they are the root's
	Under: CFrame?, -- while our pose is on the joint: what it was laid over
	Offset: CFrame?, -- the pose of the latest `write`, or nil if that left the joint alone
	Weight: number, -- fraction of `Under` that `Offset` replaces, 0 to 1
	Sampled: CFrame?, -- Transform at the latest `sampleTransforms`
}

export type PoseWriter = { Layer }

local function lift(layer: Layer)
	local under = layer.Under
	if under then
		layer.Joint.Transform = under
		layer.Under = nil
	end
end

-- Writes `offset` over the joint's animation, of which it replaces the fraction `weight`.
local function applyOffset(layer: Layer, offset: CFrame, weight: number)
	local under = layer.Under or layer.Joint.Transform
	layer.Under, layer.Offset, layer.Weight = under, offset, weight
	layer.Joint.Transform = if weight >= 1
		then offset
		elseif weight > 0 then offset * under:Lerp(CFrame.identity, weight)
		else offset * under
end

local PoseWriter = {}

function PoseWriter.new(rig: Rig.Rig): PoseWriter
	local layers = {}
	for place, limb in rig.Limbs do
		local axes = limb.Pivot.Rotation
		layers[place] = {
			Index = limb.Index,
			Joint = limb.Joint :: any,
			Pivot = limb.Pivot.Position,
			Axes = if axes:FuzzyEq(CFrame.identity) then nil else axes,
			Weight = 1,
		} :: Layer
	end
	return layers
end

--- In PreSimulation. `carry` moves the pelvis further, in the root's space.
function PoseWriter.write(
	layers: PoseWriter,
	pose: Pose.Pose,
	detail: Posing.Detail,
	carry: CFrame?
)
	local slides = pose.Slides
	for _, layer in layers do
		local drive, slide = pose.Joints[layer.Index + 1], slides[layer.Index + 1]
		local weight, isRoot = drive.Weight, layer.Index == JointTable.Joint.Root
		local x, y, z = 0, 0, 0
		if isRoot then
			x, y, z = pose.OffsetX, pose.OffsetY, pose.OffsetZ
		elseif slide then
			x, y, z = slide.X, slide.Y, slide.Z
		end
		local shifted = x ~= 0 or y ~= 0 or z ~= 0 or (isRoot and carry ~= nil)
		local moved = weight > 0
			or drive.AnglesPitch ~= 0
			or drive.AnglesYaw ~= 0
			or drive.AnglesRoll ~= 0
		if not ((moved or shifted) and Posing.isDrawn(detail, layer.Index)) then
			lift(layer)
			layer.Offset = nil
			continue
		end

		local transform = CFrame.Angles(drive.AnglesPitch, drive.AnglesYaw, drive.AnglesRoll)
		if shifted then
			transform += Vector3.new(x, y, z)
		end
		if isRoot and carry then
			transform = carry * (transform + layer.Pivot) - layer.Pivot
		end
		if layer.Axes then
			transform = layer.Axes:ToObjectSpace(transform * layer.Axes)
		end
		applyOffset(layer, transform, weight)
	end
end

--- After `write`: replaces the pose of the limb at `limbIndex` of `rig.Limbs` with `transform`.
function PoseWriter.overrideJoint(layers: PoseWriter, limbIndex: number, transform: CFrame)
	applyOffset(layers[limbIndex], transform, 1)
end

--- Under fixed simulation, just before the Animators step: records each joint's Transform.
function PoseWriter.sampleTransforms(layers: PoseWriter)
	for _, layer in layers do
		layer.Sampled = layer.Joint.Transform
	end
end

--- Marks each joint whose Transform has changed since `sampleTransforms` as holding only its
--- animation. Returns whether there is such a joint.
function PoseWriter.invalidateOverwritten(layers: PoseWriter): boolean
	local isOverwritten = false
	for _, layer in layers do
		if layer.Sampled and layer.Sampled ~= layer.Joint.Transform then
			layer.Under, isOverwritten = nil, true
		end
		layer.Sampled = nil
	end
	return isOverwritten
end

--- Writes the latest pose again to the joints that `invalidateOverwritten` marked.
function PoseWriter.reapplyPose(layers: PoseWriter)
	for _, layer in layers do
		if layer.Offset and not layer.Under then
			applyOffset(layer, layer.Offset, layer.Weight)
		end
	end
end

--- In PreAnimation.
function PoseWriter.liftBlended(layers: PoseWriter)
	for _, layer in layers do
		if layer.Weight < 1 then
			lift(layer)
		end
	end
end

--- For when the Animator has stopped: whatever it last wrote is not to come back.
function PoseWriter.forgetAnimation(layers: PoseWriter)
	for _, layer in layers do
		layer.Under = if layer.Under then CFrame.identity else nil
	end
end

function PoseWriter.liftAll(layers: PoseWriter)
	for _, layer in layers do
		lift(layer)
	end
end

--- The pose that a rig is really in, wherever physics has left it. Joints that the server has
--- just made rigid have left it, so their last `bends` are taken.
function PoseWriter.measure(rig: Rig.Rig, bends: { [Rig.Limb]: CFrame? }?): Pose.Pose
	local pose = if rig.Skeleton.IsR6 then Pose.newR6Pose() else Pose.newPose()
	for _, limb in rig.Limbs do
		local axes, drive = limb.Pivot.Rotation, pose.Joints[limb.Index + 1]
		local bend = axes * (bends and bends[limb] or Adapter.bendOf(limb.Joint)) * axes:Inverse()
		drive.AnglesPitch, drive.AnglesYaw, drive.AnglesRoll = bend:ToEulerAnglesXYZ()
		if limb.Index == JointTable.Joint.Root then
			pose.OffsetX, pose.OffsetY, pose.OffsetZ = bend.X, bend.Y, bend.Z
		elseif rig.Skeleton.IsR6 then
			pose.Slides[limb.Index + 1] = { X = bend.X, Y = bend.Y, Z = bend.Z }
		end
	end
	return pose
end

return table.freeze(PoseWriter)

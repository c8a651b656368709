--!strict
-- Hides from an onlooker that a body's physics arrives later than the news of it.
--
-- A limb that has just been loosened hangs in the air until its physics comes, so it is placed by
-- the model's pose until then. And a get-up is posed at once while its root is still lying, so the
-- pelvis is carried to where the root is going to be.

local Adapter = require("./Adapter")
local Arithmetic = require("../Model/Maths/Arithmetic")
local CFrames = require("./CFrames")
local Limbs = require("./Limbs")
local PoseWriter = require("./PoseWriter")
local Posing = require("../Model/Character/Posing")
local Rig = require("../Rig")

local BLEND_SECONDS = 0.25 -- from our pose to the one that physics has
local LONGEST_WAIT = 1.5 -- seconds
local CRUMPLE_SECONDS = 0.5 -- to half of these:
local CRUMPLE_DROP, CRUMPLE_LEAN = 0.5, 0.5 -- block-rig studs, and rad
local FARTHEST_CARRY = 8 -- block-rig studs; a root further off is not going where we think
local ARRIVED = 0.05 -- studs, and the upward part that an upright root may lack

export type Fall = {
	Placed: { [Rig.Limb]: CFrame? }, -- where each limb was left, while we still place it
	Bends: { [Rig.Limb]: CFrame? }, -- each joint as physics last had it
	Blend: number, -- 0 until physics has come, and 1 once it has taken over
	Waited: number,
}

export type Rise = { Goal: CFrame, Blend: number, Waited: number }

-- Without any gap that late physics has opened. An R6 limb turns about a point off its pivot.
local function closedBendOf(rig: Rig.Rig, limb: Rig.Limb): CFrame
	local link, turn = Rig.anatomyOf(rig).Links[limb.Index + 1], Adapter.bendOf(limb.Joint).Rotation
	local seat = limb.Pivot:VectorToObjectSpace(Vector3.new(link.SeatX, link.SeatY, link.SeatZ))
	return turn + (seat - turn * seat)
end

local LatePhysics = {}

--- For a body that has gone limp. One that is not `fresh` has its physics already.
function LatePhysics.newFall(rig: Rig.Rig, fresh: boolean): Fall
	local fall: Fall = { Placed = {}, Bends = {}, Blend = if fresh then 0 else 1, Waited = 0 }
	for _, limb in rig.Limbs do
		fall.Placed[limb] = if fresh then limb.Part.CFrame else nil
	end
	return fall
end

--- For when this peer has come to simulate it.
function LatePhysics.stopPlacing(fall: Fall)
	fall.Blend = 1
	table.clear(fall.Placed)
end

--- After physics. A limb that is not where we left it has been moved by its owner's data, which
--- may come later for one limb than for the rest.
function LatePhysics.placeLimbs(fall: Fall, rig: Rig.Rig, seconds: number)
	for _, limb in rig.Limbs do
		local placed = fall.Placed[limb]
		if Limbs.isLoose(limb) and not (placed and CFrames.isNear(limb.Part.CFrame, placed)) then
			fall.Bends[limb] = closedBendOf(rig, limb)
		end
	end
	fall.Waited += seconds
	local givesUp = fall.Waited > LONGEST_WAIT
	if next(fall.Bends) or givesUp then
		fall.Blend = math.min(1, fall.Blend + seconds / BLEND_SECONDS)
	end
	for _, limb in rig.Limbs do
		local part, bend = limb.Part, fall.Bends[limb]
		if fall.Placed[limb] and Limbs.isLoose(limb) then
			local posed, above, below = limb.Joint.Transform, Adapter.framesOf(limb.Joint)
			local blended = posed:Lerp(bend or posed, Arithmetic.smoothstep(fall.Blend))
			part.CFrame = above * blended * below:ToObjectSpace(part.CFrame)
		end
		local isDone = not fall.Placed[limb] or (fall.Blend == 1 and (bend ~= nil or givesUp))
		fall.Placed[limb] = if isDone then nil else part.CFrame
	end
end

--- How far to carry the pelvis meanwhile: it starts to crumple, rather than stand there and wait.
function LatePhysics.crumple(fall: Fall, rig: Rig.Rig): CFrame?
	local share = fall.Waited
		/ (fall.Waited + CRUMPLE_SECONDS)
		* (1 - Arithmetic.smoothstep(fall.Blend))
	local drop = CFrame.new(0, -CRUMPLE_DROP * share * rig.Skeleton.Scale, 0)
	return if share > 0 then drop * CFrame.Angles(-CRUMPLE_LEAN * share, 0, 0) else nil
end

--- After the pose is written. The server's joints may turn rigid before we hear of the get-up.
function LatePhysics.keepLying(
	fall: Fall,
	rig: Rig.Rig,
	writer: PoseWriter.PoseWriter,
	detail: Posing.Detail
)
	for limbIndex, limb in rig.Limbs do
		local bend = fall.Bends[limb]
		if bend and not Limbs.isLoose(limb) and Posing.isDrawn(detail, limb.Index) then
			PoseWriter.overrideJoint(writer, limbIndex, bend)
		end
	end
end

--- How far to carry the pelvis, in the root's space, or nil once the root has caught up. With the
--- get-up `isOver`, it waits for that only if it ended standing.
function LatePhysics.carry(rise: Rise, rig: Rig.Rig, isOver: boolean, seconds: number): CFrame?
	local root = rig.Root.CFrame
	local offset = root:ToObjectSpace(rise.Goal)
	local distance = offset.Position.Magnitude / rig.Skeleton.Scale
	local isUp = root.UpVector.Y > 1 - ARRIVED and root.Y > rise.Goal.Y - 4 * ARRIVED
	rise.Waited += if isOver then seconds else 0
	local givesUp = rise.Goal.UpVector.Y < 1 - ARRIVED or rise.Waited > LONGEST_WAIT
	if rise.Blend > 0 or distance > FARTHEST_CARRY or (isOver and (isUp or givesUp)) then
		rise.Blend += seconds / BLEND_SECONDS
	end
	local faded = Arithmetic.smoothstep(rise.Blend)
	local isDone = faded == 1 or (isOver and isUp and distance * (1 - faded) < ARRIVED)
	return if isDone then nil else offset:Lerp(CFrame.identity, faded)
end

--- Where the root seems to be, with the pelvis carried.
function LatePhysics.drawnRoot(rise: Rise, rig: Rig.Rig): CFrame
	return rise.Goal:Lerp(rig.Root.CFrame, Arithmetic.smoothstep(rise.Blend))
end

return table.freeze(LatePhysics)

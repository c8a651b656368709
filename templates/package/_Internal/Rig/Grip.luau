--!strict
-- Has a limp body follow whatever grips it. Nothing joins it to its holder, so neither one's
-- weight, owner or death can reach the other.

local CFrames = require("./CFrames")
local Carriers = require("./Carriers")
local Grips = require("../Model/Character/Grips")
local Limbs = require("./Limbs")
local Movers = require("./Movers")
local Rig = require("../Rig")
local UndoLog = require("./UndoLog")

local SCENERY = 8 -- block-rig studs, corner to corner, from which a part may be a floor or a wall

export type Grip = { By: Attachment | BasePart, Joint: number }

type Places = { [BasePart]: CFrame }

--- A grip on one peer. It outlasts the grip, until the body is clear of its holder.
export type Gripped = {
	Rig: Rig.Rig,
	Grip: Grip?,
	By: Instance, -- of the latest grip
	DropSeconds: number, -- since that grip ended
	HolderHeight: number?, -- Y of the holder's root when it did
	Part: BasePart,
	Chase: Grips.Chase,
	Passes: { [Instance]: boolean }, -- the parts that it passes through
	Apart: UndoLog.UndoLog,
	Carriers: Carriers.Carriers,
	Pulling: UndoLog.UndoLog,
	Ghost: UndoLog.UndoLog, -- from one step of physics until the next frame
	Pull: AlignPosition?,
	Drawn: { From: Places, By: Vector3 }?, -- from physics until the next frame
}

local function pointOf(grip: Grip): Vector3
	local by = grip.By :: any
	return if by:IsA("Attachment") then by.WorldPosition else by.Position
end

local function placesOf(rig: Rig.Rig): Places
	local places = { [rig.Root] = rig.Root.CFrame }
	for _, limb in rig.Limbs do
		places[limb.Part] = limb.Part.CFrame
	end
	return places
end

-- One part of each assembly, as they are now. Moving it moves the rest.
local function leadersOf(rig: Rig.Rig): { BasePart }
	local parts = { rig.Root }
	for _, limb in rig.Limbs do
		if Limbs.isLoose(limb) then
			table.insert(parts, limb.Part)
		end
	end
	return parts
end

local function shift(rig: Rig.Rig, by: Vector3): Places
	local places = placesOf(rig)
	for _, part in leadersOf(rig) do
		part.CFrame = places[part] + by
	end
	return places
end

local Grip = { pointOf = pointOf }

--- The character that a point is on, if any.
function Grip.holderOf(by: Instance): Model?
	local model = by:FindFirstAncestorOfClass("Model")
	while
		model
		and not (
			model:FindFirstChildOfClass("Humanoid") and model:FindFirstChild("HumanoidRootPart")
		)
	do
		model = model:FindFirstAncestorOfClass("Model")
	end
	return model
end

-- All that a point is on. A floor that it is fixed to must still bear the body.
local function bearersOf(by: Instance, scale: number): { Instance }
	local holder, base = Grip.holderOf(by), by:FindFirstAncestorWhichIsA("BasePart")
	if holder then
		return holder:GetDescendants()
	end
	return if base and base.Size.Magnitude < SCENERY * scale then { by, base } else { by }
end

-- The body passes through each holder that it has had, who would otherwise be slowed, or fling it.
local function keepApart(gripped: Gripped, by: Instance)
	local solid = {}
	for _, other in bearersOf(by, gripped.Rig.Skeleton.Scale) do
		local isSolid = other:IsA("BasePart") and (other.CanCollide or other.Name == "Torso")
		if isSolid and not gripped.Passes[other] then
			gripped.Passes[other] = true
			table.insert(solid, other :: BasePart)
		end
	end
	if solid[1] then
		Carriers.disableCollisions(gripped.Apart, gripped.Rig, solid)
	end
end

local function begin(last: Gripped?, rig: Rig.Rig, grip: Grip, part: BasePart): Gripped
	local point = pointOf(grip)
	if last then
		UndoLog.undo(last.Pulling)
		Carriers.clear(last.Carriers)
	end
	local gripped: Gripped = {
		Rig = rig,
		Grip = grip,
		By = grip.By :: Instance,
		DropSeconds = 0,
		Part = part,
		Chase = Grips.newChase(point.X, point.Y, point.Z, last and last.Chase),
		Passes = if last then last.Passes else {},
		Apart = if last then last.Apart else UndoLog.new(),
		Carriers = Carriers.new(),
		Pulling = UndoLog.new(),
		Ghost = UndoLog.new(),
	}
	keepApart(gripped, grip.By :: Instance)
	return gripped
end

-- A Humanoid stands on whatever collides beneath it. On the body that it carries, both would fly.
local function clearFloor(gripped: Gripped)
	local holder = Grip.holderOf(gripped.By)
	local root = holder and holder:FindFirstChild("HumanoidRootPart") :: BasePart?
	if not root then
		return
	end
	local place, width = root.Position, root.Size.X
	local holderHeight = if gripped.Grip then place.Y else gripped.HolderHeight or place.Y
	gripped.HolderHeight = holderHeight
	for _, limb in gripped.Rig.Limbs do
		local offset = limb.Part.Position - place
		local aside = Vector3.new(offset.X, 0, offset.Z).Magnitude
		local radius = limb.Part.Size.Magnitude / 2
		local isInAir = gripped.Grip ~= nil
			or Grips.isAboveFloor(place.Y + offset.Y - holderHeight, root.Size.Y)
		if isInAir and aside < width / 2 + radius and offset.Y < radius then
			UndoLog.set(gripped.Ghost, limb.Part, "CanCollide", false)
		end
	end
	UndoLog.set(gripped.Ghost, gripped.Rig.Root, "CanCollide", false)
end

--- Whether each part collides, but for what a grip has done to it in this frame.
function Grip.solidsOf(gripped: Gripped?, rig: Rig.Rig): { [BasePart]: boolean }
	local solids = {}
	for part in placesOf(rig) do
		local changes = gripped and gripped.Ghost.ByInstance[part]
		solids[part] = if changes then changes.CanCollide.Original == true else part.CanCollide
	end
	return solids
end

local function pull(gripped: Gripped, rig: Rig.Rig, point: Vector3, seconds: number)
	local part, scale = gripped.Part.Position, rig.Skeleton.Scale
	local mover = gripped.Pull or Movers.grip(gripped.Pulling, rig, gripped.Part)
	local x, y, z, speed, isParted =
		Grips.pull(gripped.Chase, point.X, point.Y, point.Z, part.X, part.Y, part.Z, scale, seconds)
	gripped.Pull, mover.Position, mover.MaxVelocity = mover, Vector3.new(x, y, z), speed
	if isParted then
		shift(rig, point - part)
		for _, moved in leadersOf(rig) do
			moved.AssemblyLinearVelocity = Vector3.zero
		end
	end
end

--- In PreSimulation, while the body is limp. Returns what there is to keep until the next frame.
function Grip.play(
	last: Gripped?,
	rig: Rig.Rig,
	grip: Grip?,
	pulls: boolean,
	seconds: number
): Gripped?
	local isThere = grip and (grip.By :: Instance):IsDescendantOf(workspace)
	local limb = if grip and isThere then rig.ByJoint[grip.Joint] or rig.Limbs[1] else nil
	local gripped = if grip
			and limb
			and not (last and last.Grip == grip)
		then begin(last, rig, grip, limb.Part)
		else last
	if not gripped then
		return nil
	end
	gripped.Grip = if limb then grip else nil
	if grip and limb then
		local by = grip.By :: Instance
		Carriers.update(gripped.Carriers, rig, by, Grip.holderOf(by), gripped.Passes, seconds)
	else
		Carriers.clear(gripped.Carriers)
	end
	if grip and limb and pulls and not gripped.Carriers.IsCyclic then
		pull(gripped, rig, pointOf(grip), seconds)
	else
		gripped.Pull = nil
		UndoLog.undo(gripped.Pulling)
	end
	gripped.DropSeconds = if gripped.Grip then 0 else gripped.DropSeconds + seconds
	if gripped.DropSeconds < Grips.DROP_SECONDS then
		clearFloor(gripped)
	end
	return gripped
end

--- Onlooker, after physics.
function Grip.draw(gripped: Gripped, rig: Rig.Rig, seconds: number)
	local chase, part = gripped.Chase, gripped.Part.Position
	if gripped.Grip and not gripped.Carriers.IsCyclic then
		local point = pointOf(gripped.Grip)
		Grips.lookOn(chase, point.X, point.Y, point.Z, part.X, part.Y, part.Z, seconds)
	else
		Grips.lookAfter(chase, part.X, part.Y, part.Z, seconds)
	end
	local by = Vector3.new(chase.ShiftX, chase.ShiftY, chase.ShiftZ)
	if by.Magnitude > 0.01 then
		gripped.Drawn = { From = shift(rig, by), By = by }
	end
end

--- Before the next frame, so that physics finds each part where it left it.
function Grip.undraw(gripped: Gripped)
	local drawn = gripped.Drawn
	UndoLog.undo(gripped.Ghost)
	if not drawn then
		return
	end
	gripped.Drawn = nil
	for _, part in leadersOf(gripped.Rig) do
		if CFrames.isNear(part.CFrame, drawn.From[part] + drawn.By) then
			part.CFrame = drawn.From[part]
		end
	end
end

function Grip.stop(gripped: Gripped?)
	if gripped then
		Grip.undraw(gripped)
		UndoLog.undo(gripped.Pulling)
		UndoLog.undo(gripped.Apart)
		Carriers.clear(gripped.Carriers)
	end
end

return table.freeze(Grip)

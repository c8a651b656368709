--!strict
-- Keeps a gripped body from colliding with the parts that carry its grip point, such as its
-- holder's vehicle. The grip exerts no reaction force, so any such contact would propel them.

local Grips = require("../Model/Character/Grips")
local Probes = require("./Probes")
local Rig = require("../Rig")
local UndoLog = require("./UndoLog")

-- The constraints that transmit a push.
local JOINT_CLASSES = {
	"AnimationConstraint",
	"BallSocketConstraint",
	"HingeConstraint",
	"RigidConstraint",
	"RodConstraint",
	"SlidingBallConstraint",
	"SpringConstraint",
	"UniversalConstraint",
}

type PartSet = { [BasePart]: boolean }

export type Carriers = {
	IsCyclic: boolean, -- the body itself carries the point, so pulling would never bring it closer
	Exclusions: { [BasePart]: UndoLog.UndoLog }, -- each part's NoCollisionConstraints
	ScanAge: number, -- seconds since the last scan
	AssemblyMass: number, -- of the point's assembly at that scan; a weld or a seat changes it
}

local function isJoint(instance: Instance): boolean
	for _, className in JOINT_CLASSES do
		if instance:IsA(className) then
			return (instance :: Constraint).Enabled
		end
	end
	return false
end

local function findPart(instance: Instance?): BasePart?
	if instance and not instance:IsA("BasePart") then
		return instance:FindFirstAncestorWhichIsA("BasePart")
	end
	return instance :: BasePart?
end

-- Adds to `parts` the unanchored assemblies that are joined to `start`, and its own.
local function addMechanism(parts: PartSet, start: BasePart?)
	local pending = { start }
	while pending[1] do
		local part = table.remove(pending) :: BasePart
		local root = part.AssemblyRootPart
		if parts[part] or not root or root.Anchored then
			continue
		end
		local members = part:GetConnectedParts(true)
		table.insert(members, part)
		for _, member: any in members do
			parts[member] = true
			for _, joint: any in member:GetJoints() do
				if isJoint(joint) then
					pending[#pending + 1] = findPart(joint.Attachment0)
					pending[#pending + 1] = findPart(joint.Attachment1)
				end
			end
		end
	end
end

local function findFloor(rig: Rig.Rig, holder: Model?): BasePart?
	local root = holder and holder:FindFirstChild("HumanoidRootPart") :: BasePart?
	local result = root
		and Probes.cast(rig, root.Position, -Vector3.yAxis * Grips.computeFloorDepth(root.Size.Y))
	return result and result.Instance :: BasePart
end

-- Makes the body of `rig` pass through `parts` on this peer, until `log` is undone.
local function disableCollisions(log: UndoLog.UndoLog, rig: Rig.Rig, parts: { BasePart })
	local camera = Instance.new("Camera") -- nothing in one replicates
	camera.Name = "TeeterGrip"
	Rig.keepApart(rig, parts, camera)
	UndoLog.add(log, camera, workspace.Terrain)
end

local function setExclusions(carriers: Carriers, rig: Rig.Rig, parts: PartSet)
	for part, log in carriers.Exclusions do
		if not parts[part] then
			carriers.Exclusions[part] = nil
			UndoLog.undo(log)
		end
	end
	for part in parts do
		if not carriers.Exclusions[part] then
			carriers.Exclusions[part] = UndoLog.new()
			disableCollisions(carriers.Exclusions[part], rig, { part })
		end
	end
end

local Carriers = { disableCollisions = disableCollisions }

function Carriers.new(): Carriers
	return { IsCyclic = false, Exclusions = {}, ScanAge = math.huge, AssemblyMass = 0 }
end

--- Whether `by` is welded or jointed to the body of `rig`.
function Carriers.isAttachedTo(by: Instance, rig: Rig.Rig): boolean
	local parts: PartSet = {}
	addMechanism(parts, findPart(by))
	return parts[rig.Root] == true
end

--- Each frame of a grip by `by`. The parts in `ignored` already do not collide with the body.
function Carriers.update(
	carriers: Carriers,
	rig: Rig.Rig,
	by: Instance,
	holder: Model?,
	ignored: { [Instance]: boolean },
	deltaTime: number
)
	local base = findPart(by)
	local mass = if base then base.AssemblyMass else 0
	carriers.ScanAge += deltaTime
	if carriers.ScanAge < Grips.CARRIER_SCAN_SECONDS and mass == carriers.AssemblyMass then
		return
	end
	carriers.ScanAge, carriers.AssemblyMass = 0, mass
	local parts: PartSet, nearbyParts: PartSet = {}, {}
	addMechanism(parts, base)
	carriers.IsCyclic = parts[rig.Root] == true
	addMechanism(parts, findFloor(rig, holder))
	for part in parts do
		local distance = (part.Position - rig.Root.Position).Magnitude - part.Size.Magnitude / 2
		local isCandidate = part.CanCollide
			and not ignored[part]
			and not part:IsDescendantOf(rig.Model)
		if
			isCandidate
			and not carriers.IsCyclic
			and Grips.isWithinReach(distance, rig.Skeleton.Scale)
		then
			nearbyParts[part] = true
		end
	end
	setExclusions(carriers, rig, nearbyParts)
end

--- Restores every collision.
function Carriers.clear(carriers: Carriers)
	for _, log in carriers.Exclusions do
		UndoLog.undo(log)
	end
	table.clear(carriers.Exclusions)
end

return table.freeze(Carriers)

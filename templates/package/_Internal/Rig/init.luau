--!strict
-- A character's rig, R6 or R15, as it is now. Limbs may be missing; extras are carried along.

local Adapter = require("@self/Adapter")
local Anatomy = require("./Model/Skeleton/Anatomy")
local JointTable = require("./Model/Skeleton/Joints")
local Layouts = require("./Model/Skeleton/Layouts")
local Limbs = require("@self/Limbs")
local Probes = require("./Model/Rules/Probes")
local R6 = require("./Model/Skeleton/R6")
local Skeleton = require("./Model/Skeleton/Skeleton")
local UndoLog = require("@self/UndoLog")

export type Limb = Limbs.Limb

export type Rig = {
	Model: Model,
	Humanoid: Humanoid,
	Root: BasePart,
	Layout: Layouts.Layout,
	Limbs: { Limb }, -- parents first
	ByJoint: { [number]: Limb? },
	Skeleton: Skeleton.Skeleton,
	Legs: number, -- studs that the Humanoid adds to HipHeight, as it does on R6
	Anatomy: Anatomy.Anatomy?, -- once it has been asked for
	Filter: RaycastParams?, -- of its probes
	FloorTrack: any, -- what MovingFloors remembers of its floor
}

local MUSCLE_ENDS, MOTOR_ENDS = { "Attachment0", "Attachment1" }, { "Part0", "Part1" }

local KNOWN_NAMES = { Humanoid = true, HumanoidRootPart = true } :: { [string]: boolean }
for _, layout in { Layouts.R15, Layouts.R6 } do
	for _, piece in layout.Pieces do
		KNOWN_NAMES[piece.Name], KNOWN_NAMES[piece.Part] = true, true
	end
end

local Rig = { KNOWN_NAMES = KNOWN_NAMES }

--- The rig, or else why the character cannot react and what to do about it.
function Rig.find(model: Model): (Rig?, string?)
	local humanoid, root =
		model:FindFirstChildOfClass("Humanoid"), model:FindFirstChild("HumanoidRootPart")
	if not humanoid then
		return nil, "it has no Humanoid; add one"
	elseif not (root and root:IsA("BasePart")) then
		return nil, "it has no HumanoidRootPart; add one, and join it to the torso"
	end
	local layout = if model:FindFirstChild("LowerTorso") then Layouts.R15 else Layouts.R6
	local limbs, torso = Limbs.find(model, root, layout), layout.Pieces[1].Part
	if #limbs < 2 and model:FindFirstChildWhichIsA("Bone", true) then
		return nil,
			"only Bones move it; split its mesh into R15 parts, as Studio's Avatar Setup does"
	elseif not model:FindFirstChild(torso) then
		return nil, "it has no Torso or LowerTorso; name its parts as an R6 or R15 rig does"
	elseif not limbs[1] then
		return nil,
			`its {torso} is not joined to its HumanoidRootPart; add a Motor6D with the root as Part0`
	end
	local byJoint = {} :: { [number]: Limb? }
	for _, limb in limbs do
		byJoint[limb.Index] = limb
	end
	local leg = byJoint[JointTable.Joint.LeftHip] or byJoint[JointTable.Joint.RightHip]
	local rig: Rig = {
		Model = model,
		Humanoid = humanoid,
		Root = root,
		Layout = layout,
		Limbs = limbs,
		ByJoint = byJoint,
		Skeleton = Limbs.measure(limbs, layout),
		Legs = if leg and humanoid.RigType == Enum.HumanoidRigType.R6 then leg.Part.Size.Y else 0,
	}
	return rig, nil
end

--- Why a character cannot react, or nil if it can.
function Rig.fault(model: Model): string?
	return (select(2, Rig.find(model)))
end

--- Calls `changed` when a part or joint comes or goes or the size changes, until `log` is undone.
function Rig.watch(rig: Rig, log: UndoLog.UndoLog, changed: () -> ())
	local joints: { [Instance]: boolean } = {}
	for _, limb in rig.Limbs do
		local joint = limb.Joint :: Motor6D
		joints[joint], joints[limb.Muscle and limb.Socket or joint] = true, true
		local function switched() -- as we do ourselves, once a socket holds the limb
			if not Adapter.holds(joint, limb.Part) then
				changed()
			end
		end
		UndoLog.listen(log, joint:GetPropertyChangedSignal("Enabled"):Connect(switched))
		local ends: { string } = if limb.Muscle then MUSCLE_ENDS else MOTOR_ENDS
		for _, property in ends do
			UndoLog.listen(log, joint:GetPropertyChangedSignal(property):Connect(changed))
		end
	end
	local function notice(instance: Instance)
		local isSocket = instance:IsA("BallSocketConstraint")
			and instance.Name ~= Adapter.OUR_SOCKET
		local named = if isSocket then instance.Parent else instance
		if joints[instance] or (named and KNOWN_NAMES[named.Name]) or instance:IsA("Humanoid") then
			changed()
		end
	end
	UndoLog.listen(log, rig.Model.DescendantAdded:Connect(notice))
	UndoLog.listen(log, rig.Model.DescendantRemoving:Connect(notice))
	UndoLog.listen(log, rig.Root:GetPropertyChangedSignal("Size"):Connect(changed))
end

--- The limb that a part or a point belongs to. By default it is the chest.
function Rig.limbAt(rig: Rig, part: BasePart?, position: Vector3?): Limb
	-- An accessory is worn on the limb that has an attachment of the same name as its own.
	local accessory = part and part:FindFirstAncestorOfClass("Accessory")
	local worn = accessory and accessory:FindFirstChildWhichIsA("Attachment", true)
	local point = position or (part and part.Position)
	local nearest, least = rig.ByJoint[JointTable.Joint.Waist] or rig.Limbs[1], math.huge
	for _, limb in rig.Limbs do
		local inside = part and (part == limb.Part or part:IsDescendantOf(limb.Part))
		if inside or (worn and limb.Part:FindFirstChild(worn.Name)) then
			return limb
		end
		local distance = if point then (limb.Part.Position - point).Magnitude else math.huge
		if distance < least then
			nearest, least = limb, distance
		end
	end
	return nearest
end

--- The model's joint that a hit on a part, or at a point, has struck, and the point in that joint's
--- part. By default it is the middle of the chest.
function Rig.struck(rig: Rig, part: BasePart?, position: Vector3?): (number, number, number, number)
	local limb = Rig.limbAt(rig, part, position)
	local offset, half =
		position and limb.Part.CFrame:PointToObjectSpace(position), limb.Part.Size / 2
	local inside = if offset and offset == offset then offset:Max(-half):Min(half) else Vector3.zero
	local point = limb.Rest:VectorToWorldSpace(inside)
	if rig.Layout == Layouts.R6 then
		return R6.struck(rig.Skeleton, limb.Index, point.X, point.Y, point.Z)
	end
	return limb.Index, point.X, point.Y, point.Z
end

--- The character's parts that are welded to its root, such as a Single Collider avatar's box.
function Rig.colliders(rig: Rig): { BasePart }
	local parts = {}
	for _, descendant in rig.Model:GetDescendants() do
		if descendant:IsA("Weld") or descendant:IsA("WeldConstraint") then
			local weld = descendant :: Weld
			local other = if weld.Part0 == rig.Root then weld.Part1 else weld.Part0
			local isOnRoot = weld.Part0 == rig.Root or weld.Part1 == rig.Root
			if isOnRoot and other and other:IsDescendantOf(rig.Model) then
				table.insert(parts, other)
			end
		end
	end
	return parts
end

--- All that may collide: the root, its colliders and the limbs.
function Rig.partsOf(rig: Rig): { BasePart }
	local parts = Rig.colliders(rig)
	table.insert(parts, rig.Root)
	for _, limb in rig.Limbs do
		table.insert(parts, limb.Part)
	end
	return parts
end

--- Has the body pass through some other parts, by constraints that go in `parent`.
function Rig.keepApart(rig: Rig, others: { BasePart }, parent: Instance)
	for _, part in Rig.partsOf(rig) do
		for _, other in others do
			local constraint = Instance.new("NoCollisionConstraint")
			constraint.Part0, constraint.Part1, constraint.Parent = part, other, parent
		end
	end
end

--- The mass of `part` as if it were not Massless. Never 0, as BasePart.Mass is for a Massless part.
function Rig.getPartMass(part: BasePart): number
	local mass = part.Mass
	if mass > 0 then
		return mass
	end
	local size = part.Size
	return size.X * size.Y * size.Z * part.CurrentPhysicalProperties.Density
end

--- Of the root and the limbs, without what they carry.
function Rig.mass(rig: Rig): number
	local mass = Rig.getPartMass(rig.Root)
	for _, limb in rig.Limbs do
		mass += Rig.getPartMass(limb.Part)
	end
	return mass
end

--- What it should weigh while limp, and what should hold its joints. Our densities keep its mass.
function Rig.anatomyOf(rig: Rig): Anatomy.Anatomy
	local anatomy = rig.Anatomy
		or Anatomy.newAnatomy(rig.Skeleton, Rig.mass(rig), workspace.Gravity)
	rig.Anatomy = anatomy
	return anatomy
end

--- A part's velocity. Its owner can make that anything, so it is believed only up to a speed.
function Rig.velocityOf(part: BasePart, topSpeed: number?): Vector3
	local velocity = part.AssemblyLinearVelocity
	local share = Probes.believedShare(velocity.Magnitude, topSpeed or Probes.TOP_SPEED)
	return if share > 0 then velocity * share else Vector3.zero
end

--- By health alone. The Dead state holds it at 0, and may outlast a revival by a step of physics.
function Rig.isDead(humanoid: Humanoid?): boolean
	return humanoid ~= nil and humanoid.Health <= 0
end

return table.freeze(Rig)

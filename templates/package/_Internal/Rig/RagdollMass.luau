--!strict
-- Gives a limp rig its anatomy: a human mass and centre of mass for each part, and a torsion
-- spring across each joint. The server sets densities; whoever simulates the body adds the rest.

local Adapter = require("./Adapter")
local Anatomy = require("../Model/Skeleton/Anatomy")
local Rig = require("../Rig")
local Sockets = require("./Sockets")
local UndoLog = require("./UndoLog")

local LEAST_DENSITY, MOST_DENSITY = 0.0001, 100 -- the engine's range
local LOWEST_ROOT_PRIORITY = -127
local MIN_AXIS_ALIGNMENT = math.cos(math.rad(1))

local function weighing(part: BasePart, mass: number): PhysicalProperties
	local now = part.CurrentPhysicalProperties
	return PhysicalProperties.new(
		math.clamp(now.Density * mass / part.Mass, LEAST_DENSITY, MOST_DENSITY),
		now.Friction,
		now.Elasticity,
		now.FrictionWeight,
		now.ElasticityWeight,
		now.AcousticAbsorption
	)
end

local function reweigh(log: UndoLog.UndoLog, part: BasePart, mass: number)
	UndoLog.set(log, part, "Massless", false)
	UndoLog.set(log, part, "CustomPhysicalProperties", weighing(part, mass))
end

local function newWeight(limb: Rig.Limb, ballast: Anatomy.Ballast): BasePart
	local part, shift = limb.Part, Vector3.new(ballast.OffsetX, ballast.OffsetY, ballast.OffsetZ)
	local offset = CFrame.identity + limb.Rest:VectorToObjectSpace(shift)
	local weight, weld = Instance.new("Part"), Instance.new("Weld")
	weight.Name, weight.Size, weight.CFrame = part.Name, part.Size, part.CFrame * offset
	weight.CanCollide, weight.CanQuery, weight.CanTouch = false, false, false
	weight.Transparency, weight.RootPriority = 1, LOWEST_ROOT_PRIORITY
	weight.AssemblyLinearVelocity = part.AssemblyLinearVelocity -- or it would slow a body in flight
	weight.CustomPhysicalProperties = weighing(weight, ballast.Weight)
	weld.Part0, weld.Part1, weld.C0 = part, weight, offset
	weld.Parent = weight
	return weight
end

-- Returns an attachment in `limb.Part` with the Y axis of `rotation`, which is in the part's space.
-- A torsion spring uses no other axis. One of the joint's own is preferred to adding an instance.
local function getSpringAttachment(
	log: UndoLog.UndoLog,
	limb: Rig.Limb,
	rotation: CFrame
): Attachment
	local axis = limb.Part.CFrame:VectorToWorldSpace(rotation.YVector)
	local constraint: Constraint? = limb.Muscle or limb.Socket
	local existing = constraint and constraint.Attachment1
	if existing and existing.WorldCFrame.YVector:Dot(axis) > MIN_AXIS_ALIGNMENT then
		return existing
	end
	local attachment = Sockets.provide(log, "Attachment", "TeeterSpringAttachment", limb.Part)
	attachment.CFrame = rotation
	return attachment
end

-- The spring ends on the limb, not on its weight. The part at which a constraint arrives can become
-- its assembly's root whatever its RootPriority, and a weight does not exist on other peers.
local function addSpring(
	log: UndoLog.UndoLog,
	limb: Rig.Limb,
	config: Anatomy.Spring,
	parentWeight: BasePart
)
	local spring, inParent = Instance.new("TorsionSpringConstraint"), Instance.new("Attachment")
	local restFrame = Adapter.framesOf(limb.Joint)
		* limb.Pivot.Rotation:Inverse()
		* CFrame.Angles(config.RestPitch, 0, config.RestRoll)
	inParent.CFrame, inParent.Parent = parentWeight.CFrame:ToObjectSpace(restFrame), parentWeight
	spring.Attachment0 = inParent
	spring.Attachment1 = getSpringAttachment(log, limb, limb.Rest.Rotation:Inverse())
	spring.Stiffness, spring.Damping = config.Stiffness, config.Damping
	spring.MaxTorque, spring.Parent = config.MaxTorque, parentWeight
end

-- The attribute holds the rig's own mass while its densities are ours, for a driver to go by.
local RagdollMass = { ATTRIBUTE = "TeeterMass" }

--- Server, until the log is undone. The root takes what missing limbs would have weighed.
function RagdollMass.setDensities(log: UndoLog.UndoLog, rig: Rig.Rig, anatomy: Anatomy.Anatomy)
	local rootMass = Rig.getPartMass(rig.Root)
	rig.Model:SetAttribute(RagdollMass.ATTRIBUTE, Rig.mass(rig))
	UndoLog.finally(log, function()
		rig.Model:SetAttribute(RagdollMass.ATTRIBUTE, nil)
	end)
	for _, limb in rig.Limbs do
		local ballast = anatomy.Links[limb.Index + 1].Ballast
		rootMass += Rig.getPartMass(limb.Part) - ballast.Kept - ballast.Weight
		reweigh(log, limb.Part, ballast.Kept)
	end
	reweigh(log, rig.Root, rootMass)
	for _, collider in Rig.colliders(rig) do
		UndoLog.set(log, collider, "Massless", true)
	end
end

--- Driver, until the log is undone. A Camera holds them, since nothing in one replicates.
function RagdollMass.addWeights(log: UndoLog.UndoLog, rig: Rig.Rig, anatomy: Anatomy.Anatomy)
	local holder, weights = Instance.new("Camera"), {} :: { [Rig.Limb]: BasePart }
	holder.Name = "TeeterAnatomy"
	for _, limb in rig.Limbs do
		local link = anatomy.Links[limb.Index + 1]
		local weight = newWeight(limb, link.Ballast)
		weights[limb], weight.Parent = weight, holder
		if limb.Parent and (limb.Socket or not limb.Muscle) then
			addSpring(log, limb, link.Spring, weights[limb.Parent])
		end
	end
	UndoLog.add(log, holder, workspace.Terrain) -- directly in Workspace, a Camera may be destroyed
end

return table.freeze(RagdollMass)

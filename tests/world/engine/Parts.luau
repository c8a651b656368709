-- The members of parts, models, attachments, joints and movers.

local Classes = require("./Classes")
local Collisions = require("./Collisions")
local Datatypes = require("./Datatypes")
local Mechanism = require("./Mechanism")
local Navigation = require("./Navigation")
local Node = require("./Node")
local Ownership = require("./Ownership")
local Proxy = require("./Proxy")

local CFrame = Datatypes.CFrame
local toNative, toVector3 = Datatypes.toNative, Datatypes.toVector3

local Parts = {}

local function each(keys, handler)
	local handlers = {}
	for _, key in keys do
		handlers[key] = handler
	end
	return handlers
end

local function teleport(part, cframe)
	if cframe ~= Mechanism.cframe(part) then
		Navigation.onTeleported(part)
		Ownership.onMotionWritten(part)
	end
	Mechanism.place(part, cframe)
	if part.peer.isServer and part.inWorkspace and not Ownership.isMine(part) then
		table.insert(part.peer.teleportedParts, part)
	end
	Node.mark(part, if part.peer.isServer then "teleport" else "motion")
	Node.announce(part, "CFrame")
	Node.announce(part, "Position")
end

-- Whether an anchor stops a part. Only with `physics` can a limb swing from one.
local function isHeld(part)
	local anchored = Mechanism.of(part).anchored
	return if part.assembly.spin then part.assembly.root.props.Anchored else anchored
end

-- Changes the velocity of a part's assembly. The next step shares the momentum among the limbs.
function Parts.push(part, change)
	local mechanism = Mechanism.of(part)
	if isHeld(part) then
		Mechanism.setMotion(part, mechanism.velocity + change, mechanism.spin)
		Node.mark(mechanism.root, "motion")
		return
	elseif part.assembly.spin then
		Mechanism.setMotion(part, part.assembly.velocity + change, part.assembly.spin)
	else
		part.assembly.velocity = (part.assembly.velocity or mechanism.velocity) + change
		mechanism.pushed = true
	end
	local owner = part.peer.isServer and Ownership.resolve(mechanism)
	if owner and mechanism.root.chosenOwner == nil then
		owner.down:post("state", function()
			if owner.replicas[part] then
				Parts.push(owner.replicas[part], change)
			end
		end)
	end
end

local function velocity(part)
	local mechanism = Mechanism.of(part)
	return part.assembly.velocity or mechanism.velocity
end

local function assembly(part)
	Mechanism.of(part)
	return part.assembly
end

-- A Massless part has mass only as its assembly's root.
local function getMass(part)
	local isWeightless = part.props.Massless and assembly(part).root ~= part
	return if isWeightless then 0 else Mechanism.mass(part)
end

local function pivot(part)
	return Mechanism.cframe(part) * part.props.PivotOffset
end

local partChanges = each(
	{ "CustomPhysicalProperties", "Massless", "Material", "RootPriority", "Size" },
	Mechanism.partChanged
)

function partChanges.Anchored(part)
	Mechanism.partChanged(part)
	if part.props.Anchored then
		part.velocity, part.spin = nil, nil
		if part.previousOwner or part.chosenOwner then
			Mechanism.of(part) -- drops the chosen owner, however briefly the part is anchored
		end
		if part.peer.isServer then
			Node.mark(part, "teleport")
		end
	end
end

Classes.define("BasePart", {
	defaults = { LocalTransparencyModifier = 0 },
	get = {
		CFrame = Mechanism.cframe,
		Mass = getMass,
		CurrentPhysicalProperties = Mechanism.physicalProperties,
		Position = function(part)
			return Mechanism.cframe(part).Position
		end,
		AssemblyLinearVelocity = function(part)
			return part.scriptedVelocity or toVector3(velocity(part))
		end,
		AssemblyAngularVelocity = function(part)
			return toVector3(assembly(part).spin or part.mechanism.spin)
		end,
		AssemblyMass = function(part)
			return if assembly(part).root.props.Anchored then math.huge else part.assembly.mass
		end,
		AssemblyRootPart = function(part)
			return if part.inWorkspace then assembly(part).root else nil
		end,
		AssemblyCenterOfMass = function(part)
			return toVector3(Mechanism.centerOfMass(assembly(part)))
		end,
	},
	set = {
		CFrame = teleport,
		Position = function(part, position)
			teleport(part, Mechanism.cframe(part).Rotation + position)
		end,
		AssemblyLinearVelocity = function(part, value)
			if toNative(value) ~= velocity(part) then
				Ownership.onMotionWritten(part)
			end
			Parts.push(part, toNative(value) - velocity(part))
		end,
		AssemblyAngularVelocity = function(part, value)
			if toNative(value) ~= (assembly(part).spin or part.mechanism.spin) then
				Ownership.onMotionWritten(part)
			end
			if assembly(part).spin then
				Mechanism.setMotion(part, velocity(part), toNative(value))
			elseif part.assembly == part.mechanism.root.assembly then
				part.mechanism.spin = toNative(value)
			end
		end,
	},
	methods = {
		GetMass = getMass,
		GetConnectedParts = function(part, recursive)
			assert(recursive, "the stand-in has only GetConnectedParts(true)")
			return Proxy.list(assembly(part).parts)
		end,
		GetJoints = function(part)
			local joints = {}
			Mechanism.eachConnector(part, function(joint)
				if Mechanism.isActive(joint) then
					table.insert(joints, joint)
				end
			end)
			return Proxy.list(joints)
		end,
		GetPivot = pivot,
		PivotTo = function(part, cframe)
			Classes.checkFinite("PivotTo", cframe)
			teleport(part, cframe * part.props.PivotOffset:Inverse())
		end,
		ApplyImpulse = function(part, impulse)
			Classes.checkFinite("ApplyImpulse", impulse)
			if not isHeld(part) then
				Parts.push(part, toNative(impulse) / part.assembly.mass)
			end
		end,
		GetVelocityAtPosition = function(part, position)
			return part.scriptedVelocity
				or toVector3(Mechanism.velocityAt(part, toNative(position)))
		end,
	},
	events = { "Touched", "TouchEnded" },
	changed = partChanges,
	hooks = {
		moved = function(part)
			Mechanism.partChanged(part)
			Collisions.applyToNewPart(part)
		end,
	},
})

local function modelPivot(model)
	local primary = model.props.PrimaryPart
	assert(primary, "the test world models the pivot only of a Model with a PrimaryPart")
	return pivot(primary)
end

Classes.define("Model", {
	methods = {
		GetPivot = modelPivot,
		GetScale = function(model)
			return model.props.scale or 1
		end,
		PivotTo = function(model, cframe)
			Classes.checkFinite("PivotTo", cframe)
			local shift, goals = cframe * modelPivot(model):Inverse(), {}
			for _, part in Node.subtree(model) do
				local moves = part.class.isA.BasePart
					and assembly(part)
					and (not part.link or part.link.loose)
				if moves or part == model.props.PrimaryPart then
					Proxy.count(part, "writes", "CFrame")
					table.insert(goals, { part, (shift * Mechanism.cframe(part)):Orthonormalize() })
				end
			end
			for _, goal in goals do
				teleport(goal[1], goal[2])
			end
		end,
	},
})

function Parts.worldCFrame(attachment)
	local part = Mechanism.holder(attachment)
	return (if part then Mechanism.cframe(part) else CFrame.identity) * Mechanism.mount(attachment)
end

local attachmentGet, attachmentSet = { WorldCFrame = Parts.worldCFrame }, {}
for key, field in { Position = "Position", Axis = "XVector", SecondaryAxis = "YVector" } do
	attachmentGet[key] = function(attachment)
		return attachment.props.CFrame[field]
	end
	attachmentGet["World" .. key] = function(attachment)
		return Parts.worldCFrame(attachment)[field]
	end
end

function attachmentSet.Position(attachment, position)
	Node.set(attachment, "CFrame", attachment.props.CFrame.Rotation + position)
end

Classes.define("Attachment", {
	get = attachmentGet,
	set = attachmentSet,
	changed = { CFrame = Mechanism.partChanged },
	hooks = { moved = Mechanism.partChanged },
})

local function repose(joint)
	joint.peer.posed[joint] = true
end

local function reconnect(connector)
	if not connector.origin then
		connector.props.heldOffset = nil
	end
	Mechanism.connectorChanged(connector)
end

-- A "joint" sets its parts' relative pose, a "socket" only holds them together, a "mover" pushes.
for className, role in
	{
		JointInstance = "joint",
		WeldConstraint = "joint",
		AnimationConstraint = "joint",
		BallSocketConstraint = "socket",
		LinearVelocity = "mover",
		AngularVelocity = "mover",
		AlignPosition = "mover",
		AlignOrientation = "mover",
	}
do
	local keys = { "Attachment0", "Attachment1", "Part0", "Part1", "C0", "C1" }
	table.insert(keys, if role == "mover" then "Mode" else "Enabled")
	Classes.define(className, {
		defaults = { Enabled = true },
		get = { Active = if role == "mover" then nil else Mechanism.isActive },
		changed = each(keys, reconnect),
		hooks = { role = role, moved = Mechanism.connectorChanged },
	})
end

Classes.define("Motor6D", {
	defaults = { Transform = CFrame.identity },
	changed = { Transform = repose },
})

local driveChanges, aliases = each({ "Transform", "AngularStrength", "MaxTorque" }, repose), {}

function driveChanges.IsKinematic(joint)
	repose(joint)
	Mechanism.connectorChanged(joint)
end

for side = 0, 1 do
	aliases["C" .. side] = function(joint)
		return joint.props["Attachment" .. side].props.CFrame
	end
	aliases["Part" .. side] = function(joint)
		return Proxy.of(joint.props["Attachment" .. side].parent) -- even a Bone
	end
end

Classes.define("AnimationConstraint", { get = aliases, changed = driveChanges })
Classes.define("BallSocketConstraint", { defaults = { MaxFrictionTorque = 0 } })

return Parts

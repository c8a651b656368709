--[[
	Parts joined into mechanisms and rigid assemblies, and their forward kinematics.

	A mechanism is a tree of links from one root part. It is built when first needed and dissolved by
	any change to its structure; a limb's CFrame is only worked out when something reads it.

	With `physics`, a link between two assemblies is `loose`: the lower one keeps its own place in
	the world, and its own velocity and spin.
]]

local roblox = require("@lune/roblox")

local ChosenOwners = require("./ChosenOwners")
local Datatypes = require("./Datatypes")
local Node = require("./Node")

local IDENTITY = Datatypes.CFrame.identity
local TRANSFORM_SLACK = 4 -- studs by which Transforms may carry a limb beyond its rest reach

local Mechanism = {}

-- Gives a mechanism a new stamp, which outdates everything worked out from its old pose.
local stamps = 0
local function touch(mechanism)
	stamps += 1
	mechanism.stamp = stamps
end

-- A part's frame in its parent's space.
local function offset(link)
	if not link.offset then
		local forward = link.c0 * link.turn * link.c1Inverse
		link.offset = if link.reversed then forward:Inverse() else forward
	end
	return link.offset
end
Mechanism.offset = offset

local function pose(part)
	local link = part.link
	if link and not link.loose and part.stamp ~= part.mechanism.stamp then
		part.props.CFrame = pose(link.parent) * offset(link)
		part.stamp = part.mechanism.stamp
	end
	return part.props.CFrame
end

-- The part that holds an attachment, however deeply it is nested.
function Mechanism.holder(node)
	while node and node.class.isA.Attachment do
		node = node.parent
	end
	return if node and node.class.isA.BasePart then node else nil
end

-- An attachment's frame in its part's space.
function Mechanism.mount(attachment)
	local parent, frame = attachment.parent, attachment.props.CFrame
	return if parent and parent.class.isA.Attachment then Mechanism.mount(parent) * frame else frame
end

function Mechanism.ends(joint)
	local props = joint.props
	if joint.class.isA.Constraint then
		return Mechanism.holder(props.Attachment0), Mechanism.holder(props.Attachment1)
	end
	return props.Part0, props.Part1
end

function Mechanism.isActive(joint)
	local part0, part1 = Mechanism.ends(joint)
	local placed = part0 and part1 and part0.inWorkspace and part1.inWorkspace and joint.inWorkspace
	return placed == true and joint.props.Enabled
end

function Mechanism.physicalProperties(part)
	return part.props.CustomPhysicalProperties or roblox.PhysicalProperties.new(part.props.Material)
end

function Mechanism.mass(part)
	if not part.mass then
		local size, density = part.props.Size, Mechanism.physicalProperties(part).Density
		part.mass = size.X * size.Y * size.Z * math.clamp(density, 0.0001, 100)
	end
	return part.mass
end

-- Whether a part's mass counts in its assembly.
function Mechanism.weighs(part)
	return part == part.assembly.root or not part.props.Massless
end

-- `assembly.mass` is not used: it is stale between a change of density and the next rebuild.
function Mechanism.centerOfMass(assembly)
	local origin = Datatypes.toNative(pose(assembly.root).Position)
	local moment, mass = vector.zero, 0
	for _, part in assembly.parts do
		if Mechanism.weighs(part) then
			moment += (Datatypes.toNative(pose(part).Position) - origin) * Mechanism.mass(part)
			mass += Mechanism.mass(part)
		end
	end
	return origin + moment / mass
end

local function rank(part)
	local props = part.props
	local priority = if props.Name == "HumanoidRootPart" then 128 else props.RootPriority
	return (if props.Anchored then 1e4 else 0) + (if props.Massless then 0 else 1e3) + priority
end

local function chooseRoot(parts)
	local best = parts[1]
	for _, part in parts do
		local lead = rank(part) - rank(best)
		if lead > 0 or (lead == 0 and Mechanism.mass(part) > Mechanism.mass(best)) then
			best = part
		end
	end
	return best
end

-- Calls `visit` with each joint or mover that names this part or an attachment in it.
local function eachConnector(node, visit, context)
	for _, referrer in node.referrers do
		if referrer.class.hooks.role then
			visit(referrer, context)
		end
	end
	for _, child in node.children do
		if child.class.isA.Attachment then
			eachConnector(child, visit, context)
		end
	end
end
Mechanism.eachConnector = eachConnector

local function newLink(joint, parent)
	local props, part0, part1 = joint.props, Mechanism.ends(joint)
	local c0, c1 = props.C0, props.C1
	if joint.class.isA.Constraint then
		c0, c1 = Mechanism.mount(props.Attachment0), Mechanism.mount(props.Attachment1)
	elseif joint.class.isA.WeldConstraint then
		props.heldOffset = props.heldOffset or part0.props.CFrame:ToObjectSpace(part1.props.CFrame)
		c0, c1 = props.heldOffset, IDENTITY
	end
	local turn = joint.applied or IDENTITY
	if joint.class.hooks.role == "socket" then -- nothing drives it, so it keeps its present angle
		local present = (part0.props.CFrame * c0):ToObjectSpace(part1.props.CFrame * c1)
		turn = present.Rotation:Orthonormalize()
	end
	local link = { joint = joint, parent = parent, reversed = parent ~= part0, turn = turn }
	link.c0, link.c1Inverse = c0, c1:Inverse()
	link.length = c0.Position.Magnitude + c1.Position.Magnitude
	return link
end

-- Everything connected to `first`: the parts, the joints at each of them, the movers, and the
-- joints that have a Transform, enabled or not.
local function gather(first)
	local parts, joints, movers, motors = { first }, { [first] = {} }, {}, {}
	local function follow(connector, part)
		local part0, part1 = Mechanism.ends(connector)
		local other = if part0 == part then part1 else part0
		if part1 == part and connector.props.Transform then
			motors[connector] = part
		end
		if connector.class.hooks.role == "mover" then
			if part0 == part and connector.inWorkspace then
				table.insert(movers, connector)
			end
		elseif Mechanism.isActive(connector) then
			table.insert(joints[part], { joint = connector, from = part, to = other })
			if not joints[other] then
				joints[other] = {}
				table.insert(parts, other)
			end
		end
	end
	for _, part in parts do
		eachConnector(part, follow, part)
	end
	return parts, joints, movers, motors
end

-- Links each part to the root: by rigid joints first, then driven ones, and by sockets last.
local function span(mechanism, joints)
	local root, queues = mechanism.root, { {}, {}, {} }
	local function add(part, assembly, reach)
		if not assembly then
			assembly = { parts = {}, mass = 0 }
			table.insert(mechanism.assemblies, assembly)
		end
		table.insert(assembly.parts, part)
		part.mechanism, part.assembly, part.reach = mechanism, assembly, reach
		mechanism.radius = math.max(mechanism.radius, reach + part.props.Size.Magnitude / 2)
		for _, edge in joints[part] do
			local socket = edge.joint.class.hooks.role == "socket"
			edge.rigid = not socket and edge.joint.props.IsKinematic ~= false
			table.insert(queues[if edge.rigid then 1 elseif socket then 3 else 2], edge)
		end
	end
	add(root, nil, 0)
	while true do
		local edge = table.remove(queues[1]) or table.remove(queues[2]) or table.remove(queues[3])
		if not edge then
			return
		end
		local part = edge.to
		edge.joint.mechanism = mechanism
		if not part.mechanism and part.props.Anchored then
			add(part, nil, (part.props.CFrame.Position - root.props.CFrame.Position).Magnitude)
		elseif not part.mechanism then
			part.link = newLink(edge.joint, edge.from)
			part.link.loose = not edge.rigid and root.peer.world.options.physics
			edge.joint.drives = part
			local reach = math.max(edge.from.reach, TRANSFORM_SLACK) + part.link.length
			add(part, edge.rigid and edge.from.assembly, reach)
		end
	end
end

-- Parts that have just become one assembly keep their momentum.
local function inheritMotion(assembly)
	local momentum, mass = vector.zero, 0
	for _, part in assembly.parts do
		local counts = if assembly.root.props.Anchored then part == assembly.root else part.velocity
		if counts and Mechanism.weighs(part) then
			momentum += (part.velocity or vector.zero) * Mechanism.mass(part)
			mass += Mechanism.mass(part)
		end
	end
	assembly.velocity = if mass > 0 then momentum / mass else vector.zero
	assembly.spin = assembly.root.spin or vector.zero
end

local function build(first)
	local parts, joints, movers, motors = gather(first)
	local root = chooseRoot(parts)
	local mechanism = {
		root = root,
		parts = parts,
		movers = movers,
		motors = motors,
		assemblies = {},
		anchored = root.props.Anchored,
		mass = 0,
		radius = 0, -- studs from `center`, a bound on every part
		center = Datatypes.toNative(root.props.CFrame.Position),
		velocity = root.velocity or vector.zero,
		spin = root.spin or vector.zero,
	}
	touch(mechanism)
	mechanism.id = mechanism.stamp
	span(mechanism, joints)
	for _, assembly in mechanism.assemblies do
		assembly.root = assembly.parts[1] -- where its constraint arrives, whatever the RootPriority
		for _, part in assembly.parts do
			assembly.mass += if Mechanism.weighs(part) then Mechanism.mass(part) else 0
			local isRoot = part.props.Name == "HumanoidRootPart" and part.parent
			local humanoid = isRoot and Node.childOfClass(part.parent, "Humanoid")
			if humanoid and (humanoid.props.Health > 0 or not mechanism.humanoid) then
				mechanism.humanoid = humanoid -- only one moves the mechanism, and a living one if any
			end
		end
		mechanism.mass += assembly.mass
		if root.peer.world.options.physics then
			inheritMotion(assembly)
			mechanism.velocity = root.assembly.velocity
		elseif assembly.root.velocity and assembly.root.velocity ~= mechanism.velocity then
			-- An assembly has a velocity of its own only between a push and the next step.
			assembly.velocity, mechanism.pushed = assembly.root.velocity, true
		end
	end
	ChosenOwners.inherit(mechanism)
	for _, mover in movers do
		mover.mechanism = mechanism
	end
	if root.inWorkspace then
		table.insert(root.peer.mechanisms, mechanism)
		if mechanism.anchored and not mechanism.humanoid then
			table.insert(root.peer.scenery, mechanism)
		end
	end
end

function Mechanism.of(part)
	if not part.mechanism then
		build(part)
	end
	return part.mechanism
end

-- The velocity of a part's assembly at a point in the world.
function Mechanism.velocityAt(part, point)
	local mechanism = Mechanism.of(part)
	local assembly = part.assembly
	local velocity, spin = assembly.velocity or mechanism.velocity, assembly.spin or mechanism.spin
	if spin == vector.zero then
		return velocity
	end
	local center = if assembly.spin
		then Mechanism.centerOfMass(assembly)
		else Datatypes.toNative(pose(part).Position)
	return velocity + vector.cross(spin, point - center)
end

-- Sets the velocity and spin of a part's assembly, or without `physics` of its whole mechanism.
function Mechanism.setMotion(part, velocity, spin)
	local mechanism = Mechanism.of(part)
	local assembly = part.assembly
	if assembly.spin then
		assembly.velocity, assembly.spin = velocity, spin
	end
	if not assembly.spin or assembly == mechanism.root.assembly then
		mechanism.velocity, mechanism.spin = velocity, spin
	end
end

local function remove(list, item)
	local position = table.find(list, item)
	if position then
		table.remove(list, position)
	end
end

local function dissolve(mechanism)
	if not mechanism or mechanism.dissolved then
		return
	end
	mechanism.dissolved = true
	ChosenOwners.record(mechanism)
	local peer = mechanism.root.peer
	for _, part in mechanism.parts do
		part.velocity = Mechanism.velocityAt(part, Datatypes.toNative(pose(part).Position))
		part.spin = part.assembly.spin or mechanism.spin
	end
	for _, part in mechanism.parts do
		part.mechanism, part.assembly, part.link = nil, nil, nil
		table.insert(peer.unbuilt, part)
	end
	remove(peer.mechanisms, mechanism)
	remove(peer.scenery, mechanism)
end

-- Call after any change to a joint or a mover.
function Mechanism.connectorChanged(connector)
	local part0, part1 = Mechanism.ends(connector)
	dissolve(connector.mechanism)
	dissolve(part0 and part0.mechanism)
	dissolve(part1 and part1.mechanism)
end

-- Call after any change to a part or an attachment.
function Mechanism.partChanged(node)
	node.mass = nil
	dissolve(node.mechanism)
	if node.inWorkspace then
		eachConnector(node, Mechanism.connectorChanged)
		if node.class.isA.BasePart and not node.class.isA.Terrain then -- which has no solid
			table.insert(node.peer.unbuilt, node)
		end
	else
		for _, referrer in node.referrers do
			dissolve(referrer.mechanism)
		end
	end
end

-- Brings `peer.mechanisms` and `peer.scenery` up to date.
function Mechanism.refresh(peer)
	for _, part in peer.unbuilt do
		if part.inWorkspace then
			Mechanism.of(part)
		end
	end
	table.clear(peer.unbuilt)
end

function Mechanism.cframe(part)
	Mechanism.of(part)
	return pose(part)
end

-- Puts a part at `cframe`, and carries along all that it is linked to.
function Mechanism.place(part, cframe)
	local mechanism, top = Mechanism.of(part), part
	while top.link and not top.link.loose do
		top = top.link.parent
	end
	top.props.CFrame = if top == part then cframe else cframe * pose(part):ToObjectSpace(pose(top))
	local center = Datatypes.toNative(top.props.CFrame.Position)
	if top == mechanism.root and not (mechanism.anchored and #mechanism.assemblies > 1) then
		mechanism.center = center
		touch(mechanism)
	elseif top.link then
		touch(mechanism)
	else -- anchored parts moved against one another, so the bound is stale
		touch(mechanism)
		dissolve(mechanism)
	end
end

-- Applies the Transforms written since the last step. A joint with no drive keeps its angle.
function Mechanism.applyTransforms(peer)
	for joint in peer.posed do
		local props = joint.props
		if props.IsKinematic ~= false or (props.AngularStrength > 0 and props.MaxTorque > 0) then
			joint.applied = props.Transform
			local link = joint.drives and joint.drives.link
			if link and link.joint == joint then
				link.turn, link.offset = joint.applied, nil
				touch(joint.mechanism)
			end
		end
	end
	table.clear(peer.posed)
end

return Mechanism

-- Builds characters, and what they wear and hold.

local Authority = require("./Authority")
local BlockRig = require("./BlockRig")
local Bodies = require("./Bodies")
local Controllers = require("./Controllers")
local Datatypes = require("./Datatypes")
local Mechanism = require("./Mechanism")
local Node = require("./Node")

local CFrame, Enum, Vector3 = Datatypes.CFrame, Datatypes.Enum, Datatypes.Vector3

local Rigs = {}

local SHAPES = { R15 = Bodies.r15, Motor6D = Bodies.r15, R6 = Bodies.r6, Mesh = Bodies.mesh }
local MIXED = { "R15", "Motor6D", "R6" }
local COLLIDING = { Head = true, Chest = true, Torso = true, UpperTorso = true, LowerTorso = true }

local function scaled(frame, scale)
	return frame.Rotation + frame.Position * scale
end

local function add(parent, className, name, props)
	props.Name = name
	local node = Node.new(parent.peer, className, props, parent)
	node.asBuilt = table.clone(node.props)
	return node
end

local function addSocket(name, child, attachment0, attachment1, limits)
	local side = string.match(name, "^(.*)Shoulder$")
	if side then -- X points outward on the torso, and down the arm
		local outward = CFrame.Angles(0, if side == "Left" then math.pi else 0, 0)
		local down = outward * CFrame.Angles(0, 0, -math.pi / 2)
		attachment0 = add(attachment0, "Attachment", "JointRotation", { CFrame = outward })
		attachment1 = add(attachment1, "Attachment", "JointRotation", { CFrame = down })
	end
	add(child, "BallSocketConstraint", name .. "BallSocket", {
		Attachment0 = attachment0,
		Attachment1 = attachment1,
		LimitsEnabled = true,
		TwistLimitsEnabled = true,
		UpperAngle = limits[1],
		TwistLowerAngle = limits[2],
		TwistUpperAngle = limits[3],
		MaxFrictionTorque = limits[4],
	})
end

local function addRigAttachment(part, name, frame, bone)
	local holder = if bone then add(part, "Bone", name .. "Bone", { CFrame = bone }) else part
	local props = { CFrame = if bone then bone:ToObjectSpace(frame) else frame }
	return add(holder, "Attachment", name .. "RigAttachment", props)
end

local function addLimb(model, limb, kind, scale)
	local name, parent, bones = limb.joint, Node.child(model, limb.parent), limb.bones or {}
	local c0, c1 = scaled(limb.c0, scale), scaled(limb.c1, scale)
	local child = add(model, if kind == "R6" then "Part" else "MeshPart", limb.part, {
		Size = limb.size * scale,
		CFrame = parent.props.CFrame * c0 * c1:Inverse(),
		CanCollide = COLLIDING[limb.part] == true,
	})
	child.twist = limb.twist
	if kind ~= "R15" then
		local holder = if kind == "R6" then parent else child
		add(holder, "Motor6D", name, { Part0 = parent, Part1 = child, C0 = c0, C1 = c1 })
	end
	if kind == "R6" or kind == "Mesh" then
		return
	end
	local attachment0 = addRigAttachment(parent, name, c0, bones[1] and scaled(bones[1], scale))
	local attachment1 = addRigAttachment(child, name, c1, bones[2] and scaled(bones[2], scale))
	if kind == "R15" then
		local limits = BlockRig.limits[string.match(name, "%u%l+$")]
		add(child, "AnimationConstraint", name, {
			Attachment0 = attachment0,
			Attachment1 = attachment1,
			IsKinematic = true,
			MaxForce = 0,
			MaxTorque = limits and limits[5],
		})
		if limits then
			addSocket(name, child, attachment0, attachment1, limits)
		end
	end
end

-- A skinned mesh has a Bone where the block rig has a part.
local function addBones(mesh, scale)
	local bones, inParts =
		{ HumanoidRootPart = mesh }, { HumanoidRootPart = CFrame.new(0, -0.5, 0) }
	for _, limb in Bodies.r15().limbs do
		local frame = scaled(inParts[limb.parent]:ToObjectSpace(limb.c0), scale)
		bones[limb.part] = add(bones[limb.parent], "Bone", limb.part, { CFrame = frame })
		inParts[limb.part] = limb.c1
	end
end

local function addNoCollisions(model)
	for _, pair in BlockRig.noCollisions do
		for _, side in { "Left", "Right" } do
			local holder = Node.child(model, (string.gsub(pair[1], "%*", side)))
			local other = Node.child(model, (string.gsub(pair[2], "%*", side)))
			local name = other and other.props.Name .. "NoCollision"
			if holder and other and not Node.child(holder, name) then
				add(holder, "NoCollisionConstraint", name, { Part0 = holder, Part1 = other })
			end
		end
	end
end

-- One box takes the place of every part's collision, and of the limbs' mass.
local function addSingleCollider(model, root, scale)
	for _, part in model.children do
		if part.class.isA.BasePart then
			Node.set(part, "CanCollide", false)
			Node.set(part, "Massless", part ~= root)
			part.asBuilt = table.clone(part.props)
		end
	end
	local size = Vector3.new(2, 3, 1) * scale
	local box =
		add(model, "Part", "Box", { Size = size, CFrame = root.props.CFrame, Transparency = 1 })
	add(box, "Weld", "Weld", { Part0 = root, Part1 = box })
end

-- The kind of rig that a character gets if it does not ask for one.
local function deal(world, options)
	local kind = world.options.rig
	local kinds = if kind == "Mixed" then MIXED else string.split(kind, ",")
	kind = kinds[(math.floor(world.options.seed) - 1 + world.dealt) % #kinds + 1]
	world.dealt += 1
	return if kind == "R6" and options.body then "Motor6D" else kind
end

-- Returns a character with no parent. See README.md for the options.
function Rigs.build(peer, options)
	local kind, scale = options.rig or deal(peer.world, options), options.scale or 1
	local shape = assert(SHAPES[kind], `there is no rig "{kind}"`)
	assert(not options.body or shape == Bodies.r15, `an {kind} rig has only the one body`)
	local body, without = shape(options.body), options.without
	if without and kind == "R6" then
		without = string.gsub(without, "^(%a+)Upper(%a+)$", "%1 %2")
	end
	local model = Node.new(peer, "Model", { Name = options.name or "Dummy", scale = scale })
	local size = Vector3.new(table.unpack(BlockRig.rootSize)) * scale
	local root = add(model, "Part", "HumanoidRootPart", {
		Size = size,
		CFrame = CFrame.Angles(0, options.heading or 0, 0)
			+ (options.position or Vector3.zero)
			+ Vector3.yAxis * (body.height * scale),
		Transparency = 1,
		CanCollide = kind ~= "R6",
	})
	Node.set(model, "PrimaryPart", root)
	for _, limb in body.limbs do
		if limb.part ~= without and Node.child(model, limb.parent) then
			addLimb(model, limb, kind, scale)
		end
	end
	if kind == "R15" then
		addNoCollisions(model)
	elseif kind == "Mesh" then
		addBones(Node.child(model, "Body"), scale)
	end
	local hipHeight = Vector3.new((body.height - BlockRig.rootSize[2] / 2) * scale).X
	local humanoid = add(model, "Humanoid", "Humanoid", {
		RigType = Enum.HumanoidRigType[if kind == "R6" then "R6" else "R15"],
		HipHeight = if kind == "R6" then 0 else hipHeight,
		RequiresNeck = kind ~= "Mesh",
	})
	humanoid.wasAlive = true
	add(humanoid, "Animator", "Animator", {})
	if options.singleCollider then
		humanoid.singleCollider = true
		addSingleCollider(model, root, scale)
	end
	if options.controller then
		Controllers.add(model)
	end
	if Authority.isOn(peer) and peer.world.options.stockAnimate then
		add(model, "Script", "Animate", { Disabled = true }) -- Stock does its work
	end
	return model
end

-- An Accessory or a Tool, whose Handle is welded to `limb` and has a tassel on joints of its own.
function Rigs.attach(limb, className, name)
	local item = Node.new(limb.peer, className, { Name = name })
	local attachments = {}
	for index, partName in { "Handle", "Tassel" } do
		local part = add(item, "Part", partName, {
			Size = Vector3.one / 2,
			CFrame = Mechanism.cframe(limb),
			CanCollide = false,
			Massless = true,
		})
		attachments[index] = add(part, "Attachment", "TasselAttachment", {})
	end
	local handle, tassel = attachments[1].parent, attachments[2].parent
	for _, joint in { "AnimationConstraint", "BallSocketConstraint" } do
		add(tassel, joint, joint, { Attachment0 = attachments[1], Attachment1 = attachments[2] })
	end
	Node.setParent(item, limb.parent)
	if className == "Tool" then
		add(limb, "Weld", "RightGrip", { Part0 = limb, Part1 = handle })
	else
		add(handle, "Weld", "AccessoryWeld", { Part0 = handle, Part1 = limb })
	end
	return item
end

local function redirect(referrer, old, new)
	for key, value in table.clone(referrer.props) do
		if value == old then
			Node.set(referrer, key, new)
		end
	end
end

-- Swaps a limb for a copy with new attachments and joints, as a change of outfit does.
function Rigs.replace(limb)
	Mechanism.cframe(limb)
	local copies = {}
	local copy = Node.copy(limb, limb.peer, copies)
	for _, old in Node.subtree(limb) do
		local new = copies[old]
		-- A new limb has none of what scripts did to the old one.
		if not old.asBuilt then
			if new then
				Node.destroy(new)
			end
			continue
		end
		new.asBuilt, new.twist, new.attributes, new.tags = old.asBuilt, old.twist, {}, {}
		for key, value in table.clone(old.props) do
			if key ~= "CFrame" and type(value) ~= "table" or key == "CustomPhysicalProperties" then
				Node.set(new, key, old.asBuilt[key])
			end
		end
		for _, referrer in table.clone(old.referrers) do
			if not Node.within(referrer, limb) then
				redirect(referrer, old, new)
			end
		end
	end
	Node.setParent(copy, limb.parent)
	Node.destroy(limb)
	return copy
end

return Rigs

-- The world's kinds of rig and shapes of body, and how its Motor6Ds behave.

local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3
local States = Enum.HumanoidStateType

local SHOULDERS = { Motor6D = "LeftShoulder", R6 = "Left Shoulder" }

local cases = {}

local function kindOf(character)
	if character.Humanoid.RigType == Enum.HumanoidRigType.R6 then
		return "R6"
	end
	return if character.LowerTorso.Root:IsA("Motor6D") then "Motor6D" else "R15"
end

-- From a part's centre to its furthest corner along an axis.
local function reach(part, axis)
	local along, half = part.CFrame:VectorToObjectSpace(axis), part.Size / 2
	return math.abs(along.X) * half.X + math.abs(along.Y) * half.Y + math.abs(along.Z) * half.Z
end

local function bottom(part)
	return part.Position.Y - reach(part, Vector3.yAxis)
end

local function addSocket(peer, motor)
	local socket = peer.Instance.new("BallSocketConstraint")
	for side = 0, 1 do
		local attachment = peer.Instance.new("Attachment", motor["Part" .. side])
		attachment.CFrame, socket["Attachment" .. side] = motor["C" .. side], attachment
	end
	socket.Parent = motor.Part1
	return socket
end

local function gapAt(motor)
	return (motor.Part0.CFrame * motor.C0.Position - motor.Part1.CFrame * motor.C1.Position).Magnitude
end

local function eachMotorWorld(check)
	for _, physics in { false, true } do
		for _, rig in { "Motor6D", "R6" } do
			check(World.new({ physics = physics, stockAnimate = false, rig = rig }), SHOULDERS[rig])
		end
	end
end

cases["R6 has its rotated joints, and stands by its legs"] = function()
	local world = World.new()
	local npc = world:spawn({ rig = "R6", scale = 1.2 })
	local torso, root = npc.Torso, npc.HumanoidRootPart
	expect.near(npc["Left Arm"].CFrame, CFrame.new(-1.8, 3.6, 0), 1e-5)
	expect.near(npc.Head.CFrame, CFrame.new(0, 5.4, 0), 1e-5)
	local quarter = math.pi / 2
	torso["Right Hip"].Transform = CFrame.Angles(0, 0, quarter)
	torso["Left Hip"].Transform = CFrame.Angles(0, 0, -quarter)
	torso["Left Shoulder"].Transform = CFrame.Angles(-quarter, 0, 0)
	torso["Right Shoulder"].Transform = CFrame.Angles(-quarter, 0, 0)
	torso.Neck.Transform = CFrame.Angles(0, 0, quarter)
	root.RootJoint.Transform = CFrame.new(0, 1, 2)
	world:step()
	for name, way in
		{
			["Right Leg"] = -Vector3.zAxis,
			["Left Leg"] = -Vector3.zAxis,
			["Left Arm"] = -Vector3.xAxis,
			["Right Arm"] = Vector3.xAxis,
		}
	do
		expect.near(-npc[name].CFrame.UpVector, way, 1e-5, name)
	end
	expect.near(npc.Head.CFrame.LookVector, -Vector3.xAxis, 1e-5)
	expect.near(torso.Position - root.Position, Vector3.new(0, 2, 1), 1e-4)
	npc.Humanoid.HipHeight, npc["Left Leg"].Size = 0.5, Vector3.new(1, 3, 1)
	world:step(0.5)
	expect.near(root.Position.Y, 3 + 1.2 + 0.5, 1e-3)
end

cases["stock tracks swing R6 and R15 legs the same way"] = function()
	local world = World.new({ stockAnimate = true })
	local old, new = world:spawn({ rig = "R6" }), world:spawn({ rig = "R15" })
	old.Humanoid:Move(-Vector3.zAxis)
	new.Humanoid:Move(-Vector3.zAxis)
	world:step(0.52)
	assert(math.abs(old["Left Leg"].CFrame.UpVector.Z) > 0.3, "the leg did not swing")
	expect.near(old["Left Leg"].CFrame.Rotation, new.LeftUpperLeg.CFrame.Rotation, 1e-4)
	expect.near(old["Right Arm"].CFrame.Rotation, new.RightUpperArm.CFrame.Rotation, 1e-4)
end

cases["a disabled motor's limb stays on only by a socket, and snaps back"] = function()
	eachMotorWorld(function(world, name)
		local client = world:join()
		local motor = client.character:FindFirstChild(name, true)
		local limb, socket = motor.Part1, addSocket(world.server, motor)
		motor.Enabled = false
		local raised = CFrame.Angles(0, 2, 0)
		world:animate(client.character, { [name] = raised })
		world:step(0.5)
		local mine = client:find(motor)
		expect.equal({ limb.AssemblyRootPart, world:owner(limb) == client }, { limb, true })
		expect.equal({ table.find(limb:GetJoints(), motor) }, {})
		assert(table.find(limb:GetJoints(), socket), "GetJoints left out the socket")
		expect.near(gapAt(mine), 0, 0.01)
		expect.near(mine.Transform, raised, 1e-6, "the Animator writes it")
		local function posed()
			return mine.Part0.CFrame * mine.C0 * raised * mine.C1:Inverse()
		end
		assert(not mine.Part1.CFrame:FuzzyEq(posed(), 0.2), "a disabled motor moved its limb")
		mine.Enabled = true
		expect.near(mine.Part1.CFrame, posed(), 1e-4)
		world:settle()
		expect.equal(motor.Enabled, false, "a client's write is its own")
		mine.Enabled, socket.Enabled = false, false
		world:step(1)
		assert(world:owner(limb) == world.server and gapAt(motor) > 1, "the limb did not come off")
	end)
end

cases["a motor that the server disables hangs for an onlooker until its physics arrives"] = function()
	local world = World.new({ physics = true, physicsDelay = 0.3 })
	local walker, onlooker = world:join({ rig = "R6" }), world:join({ character = false })
	local motor = walker.character.Torso["Left Shoulder"]
	walker:walk(Vector3.xAxis)
	world:step(1)
	addSocket(world.server, motor)
	motor.Enabled = false
	world:step(0.25)
	assert(gapAt(onlooker:find(motor)) > 3, "the arm kept up")
	world:step(0.3)
	expect.near(gapAt(onlooker:find(motor)), 0, 0.1)
end

cases["an AnimationConstraint's Motor6D names can be read, and not written"] = function()
	local npc = World.new():spawn({ rig = "R15" })
	local joint = npc.Head.Neck
	expect.equal({ joint.Part0, joint.Part1 }, { npc.UpperTorso, npc.Head })
	expect.equal({ joint.C0, joint.C1 }, { joint.Attachment0.CFrame, joint.Attachment1.CFrame })
	for _, key in { "Part0", "Part1", "C0", "C1" } do
		expect.throws("read only", function()
			joint[key] = joint[key]
		end)
	end
end

cases["every body stands on its soles, alike with either kind of joint"] = function()
	for _, body in { "Asymmetric", "Ape", "Stilts", "Twisted", "Bones", 1, 2, 3, 4, 5, 6 } do
		local world = World.new({ physics = type(body) == "string", stockAnimate = false })
		local shift = Vector3.xAxis * 30
		local new = world:spawn({ rig = "R15", body = body, scale = 1.5 })
		local old = world:spawn({ rig = "Motor6D", body = body, scale = 1.5, position = shift })
		world:step(0.3)
		for _, part in new:GetChildren() do
			if part:IsA("BasePart") then
				local label = `{part} of {body}`
				expect.near(old[part.Name].CFrame - shift, part.CFrame, 0.01, label)
				assert(bottom(part) > -0.02, `{label} is in the floor`)
			end
		end
		expect.near(bottom(new.LeftFoot), 0, 0.02, body)
		expect.near(bottom(new.RightFoot), 0, 0.02, body)
		expect.equal(new.Humanoid:GetState(), States.Running)
	end
end

cases["each odd body is odd in its own way"] = function()
	local world = World.new({ rig = "R15" })
	local function spawn(body)
		return world:spawn({ body = body })
	end
	local block, twisted, bones, stilts = spawn(), spawn("Twisted"), spawn("Bones"), spawn("Stilts")
	expect.near(spawn("Asymmetric").Humanoid.HipHeight, 1.991, 0.002)
	local ape = spawn("Ape")
	assert(ape.LeftHand.Position.Y < ape.LeftLowerLeg.LeftKnee.Attachment0.WorldPosition.Y + 0.5)
	assert(stilts.PrimaryPart.Position.Y < stilts.LowerTorso.Position.Y - 1)
	for _, name in { "Head", "LowerTorso", "LeftUpperLeg", "RightFoot" } do
		assert(not twisted[name].CFrame:FuzzyEq(block[name].CFrame, 0.5), `{name} is not turned`)
		expect.near(twisted[name].Position, block[name].Position, 1e-4)
		expect.near(reach(twisted[name], Vector3.yAxis), block[name].Size.Y / 2, 1e-4)
	end
	assert(twisted.LeftHand.Position.X < -2.3 and twisted.RightHand.Position.X > 2.3)
	expect.near(bones.LeftHand.CFrame, block.LeftHand.CFrame, 1e-4)
	local shoulder = bones.LeftUpperArm.LeftShoulder
	expect.equal(
		{ shoulder.Part0.Parent.Name, shoulder.Part0.ClassName },
		{ "LeftClavicle", "Bone" }
	)
	expect.equal(spawn(7).Head.CFrame, spawn(7).Head.CFrame)
	assert(spawn(7).Head.CFrame ~= spawn(8).Head.CFrame)

	local mesh = world:spawn({ rig = "Mesh" })
	world:step(0.2)
	expect.equal({ #mesh:GetChildren(), mesh.Humanoid:GetState() }, { 3, States.Running })
	local ankle = block.LeftFoot.LeftAnkle.Attachment0.WorldPosition
	expect.near(mesh.Body:FindFirstChild("LeftFoot", true).WorldPosition, ankle, 1e-3)
end

cases["Mixed deals the kinds in turn, from where the seed says"] = function()
	local world = World.new({ rig = "Mixed", seed = 2 })
	local dealt =
		{ world:spawn(), world:spawn({ rig = "R15" }), world:join().character, world:spawn() }
	for place, character in dealt do
		dealt[place] = kindOf(character)
	end
	expect.equal(dealt, { "Motor6D", "R15", "R6", "R15" })
end

return cases

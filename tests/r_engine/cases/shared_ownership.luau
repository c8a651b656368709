-- options: {"clients": 2, "latency": 3}
-- Ownership of loose limbs, and of whatever is welded or linked to a character.

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local NEAR_PLAYER = Vector3.new(-6, 0, -8)

local function weldBlock(part, offset, isInert)
	local block, weld =
		Runner.createBlock(part.Position + offset, Vector3.one, false),
		Instance.new("WeldConstraint")
	block.Massless, block.CanCollide = isInert, not isInert
	weld.Part0, weld.Part1, weld.Parent = part, block, block
	return block
end

local function addRope(part, other)
	local rope = Instance.new("RopeConstraint")
	for property, holder in { Attachment0 = part, Attachment1 = other } do
		rope[property] = Instance.new("Attachment")
		rope[property].Parent = holder
	end
	rope.Length, rope.Parent = 40, part
end

local function spawnNearPlayer(offset)
	local npc = Runner.spawnRig("R6", NEAR_PLAYER + (offset or Vector3.zero))
	task.wait(0.5)
	return npc
end

local function assertAutomatic(model)
	for _, part in model:GetChildren() do
		if part:IsA("BasePart") then
			Runner.assertEqual(
				part:GetNetworkOwnershipAuto(),
				true,
				`automatic ownership of {part}`
			)
		end
	end
end

local setPhysicsOnEvent = Runner.defineClientFunction(function(remote)
	remote.OnClientEvent:Connect(function(humanoid)
		humanoid:ChangeState(Enum.HumanoidStateType.Physics)
	end)
end)

local cases = {}

cases["a rope through a Massless part lends neither a player nor a car"] = function(Teeter)
	local harpooned, towed = spawnNearPlayer(), spawnNearPlayer(Vector3.zAxis * 16)
	local holder = Runner.getPlayer(2).Character
	local car = Runner.createBlock(Vector3.new(10, 1, 12), Vector3.new(4, 2, 6), false)
	addRope(weldBlock(harpooned.Torso, Vector3.zero, true), holder.HumanoidRootPart)
	addRope(towed.Torso, weldBlock(car, -Vector3.xAxis * 2, true))
	Teeter.Begin(harpooned)
	Teeter.Begin(towed)
	task.wait(0.3)
	assertAutomatic(holder)
	Runner.assertEqual(car:GetNetworkOwnershipAuto(), true, "automatic ownership of the car")
end

cases["the limbs of a welded, roped or anchored boss stay on the server"] = function(Teeter)
	Runner.expectWarning("Anchored")
	local bosses = {}
	for index = 1, 3 do
		bosses[index] = spawnNearPlayer(Vector3.xAxis * index * 6)
	end
	weldBlock(bosses[1].HumanoidRootPart, Vector3.zAxis * 2, false)
	addRope(bosses[2].Torso, Runner.createBlock(Vector3.new(6, 1, -14), Vector3.one, false))
	for index, boss in bosses do
		boss.HumanoidRootPart:SetNetworkOwner(nil)
		boss.HumanoidRootPart.Anchored = index == 3
		Teeter.Ragdoll(boss, { Duration = 0 })
	end
	for _ = 1, 2 do
		task.wait(2)
		for index, boss in bosses do
			Runner.assertEqual(boss.Head:GetNetworkOwner(), nil, `the owner of Head {index}`)
		end
	end
end

cases["the loan of a limp body ends for every limb"] = function(Teeter)
	local npc = spawnNearPlayer()
	Teeter.Ragdoll(npc, { Duration = 0 })
	task.wait(2)
	Runner.assertEqual(npc.Head:GetNetworkOwnershipAuto(), false, "automatic ownership on loan")
	Teeter.KeepOnServer(npc, true)
	task.wait(0.5)
	assertAutomatic(npc)
	Runner.assertEqual(npc.Head:GetNetworkOwner(), nil, "the owner of the Head")
end

cases["the loan of an NPC ends when it becomes a player's character"] = function(Teeter)
	local npc = spawnNearPlayer()
	Teeter.Begin(npc)
	task.wait(0.2)
	Runner.getPlayer(2).Character = npc
	task.wait(0.2)
	assertAutomatic(npc)
end

cases["Physics set through a remote in Recovered survives a later weld"] = function(Teeter)
	local player = Runner.getPlayer()
	local humanoid = player.Character.Humanoid
	local remote = Instance.new("RemoteEvent")
	remote.Parent = game.ReplicatedStorage
	task.wait(0.2)
	setPhysicsOnEvent(player, remote)
	Teeter.Recovered:Connect(function()
		remote:FireClient(player, humanoid)
	end)
	Teeter.Ragdoll(player.Character, { Duration = 0 })
	task.wait(1.5)
	Teeter.Stop(player.Character)
	task.wait(1.5)
	weldBlock(humanoid.RootPart, Vector3.yAxis * 3, false)
	task.wait(1)
	Runner.assertEqual(humanoid:GetState().Name, "Physics", "the Humanoid's state")
end

cases["FallingDown that the game sets just after a stumble stands"] = function(Teeter)
	local npc = spawnNearPlayer()
	Teeter.Begin(npc)
	task.wait(0.3)
	Teeter.Stop(npc)
	task.wait(0.3)
	npc.Humanoid:ChangeState(Enum.HumanoidStateType.FallingDown)
	task.wait(0.5)
	Runner.assertEqual(npc.Humanoid:GetState().Name, "FallingDown", "the Humanoid's state")
end

cases["a pet's mover inside a character does not cancel WalkScale"] = function(Teeter)
	local npc = Runner.spawnRig("R6", Vector3.new(0, 0, -200))
	local pet, mover =
		Runner.createBlock(npc.Head.Position, Vector3.one, false), Instance.new("AlignPosition")
	mover.Attachment0, mover.Attachment1 = Instance.new("Attachment"), Instance.new("Attachment")
	mover.Attachment0.Parent, mover.Attachment1.Parent = pet, npc.Head
	pet.CanCollide, pet.Parent, mover.Parent = false, npc, pet
	npc.Humanoid:Move(-Vector3.zAxis)
	task.wait(0.7)
	Teeter.Hit(npc, { Impact = { Reaction = "Flinch", StunSeconds = 1.5, WalkScale = 0.2 } })
	local origin = npc.HumanoidRootPart.Position
	task.wait(1)
	Runner.assertNear((npc.HumanoidRootPart.Position - origin).Magnitude, 3.2, 1, "studs walked")
end

return Runner.createHarness(cases)

-- A corpse at rest obeys the world, and whatever kills without Teeter kills with it.

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local SITE = Vector3.new(0, 0, -60)

local function waitForMode(Teeter, character, mode)
	Runner.waitUntil(8, `mode {mode}`, function()
		return Teeter.GetController(character).Mode == mode
	end)
end

local function createCorpse(Teeter, rig, floorHeight)
	Teeter.Configure({ RagdollOnDeath = true })
	local corpse = Runner.spawnRig(rig, SITE + Vector3.yAxis * floorHeight)
	task.wait(0.3)
	corpse.Humanoid:TakeDamage(100)
	Teeter.Hit(corpse, { Impact = "Bullet", Direction = Vector3.zAxis, Part = corpse.Head })
	waitForMode(Teeter, corpse, "Frozen")
	return corpse, corpse.HumanoidRootPart
end

local function createVehicle(position, size)
	local vehicle = Runner.createBlock(position, size, false)
	vehicle:SetNetworkOwner(nil)
	return vehicle
end

local function assertFallIsLethal(Teeter, isRagdolled)
	local player = Runner.getPlayer()
	local humanoid, hasDied = player.Character.Humanoid, false
	humanoid.Died:Connect(function()
		hasDied = true
	end)
	Runner.movePlayer(player, CFrame.new(0, workspace.FallenPartsDestroyHeight + 150, 0))
	task.wait(0.2)
	assert(not isRagdolled or Teeter.Ragdoll(player.Character, { Duration = 0 }))
	Runner.waitUntil(5, "Died", function()
		return hasDied
	end)
end

local measureElbowGap = Runner.defineClientFunction(function(character, duration)
	local joint, maxGap = character.LeftLowerArm.LeftElbow, 0
	Runner.sampleFrames(duration, function()
		local gap = (joint.Attachment0.WorldPosition - joint.Attachment1.WorldPosition).Magnitude
		maxGap = math.max(maxGap, gap)
	end)
	return maxGap
end)

local cases = {}

cases["a corpse at rest does not stop a car"] = function(Teeter)
	local _, root = createCorpse(Teeter, "R15", 0)
	local car = createVehicle(Vector3.new(-14, 1.3, root.Position.Z), Vector3.new(12, 2.6, 6))
	car.AssemblyLinearVelocity = Vector3.xAxis * 60
	task.wait(0.4)
	assert(car.AssemblyLinearVelocity.X > 20, `the car's speed is {car.AssemblyLinearVelocity.X}`)
	assert(root.Position.X > 2, "the car did not move the corpse")
end

cases["a corpse at rest on a truck moves with the truck"] = function(Teeter)
	local truck = createVehicle(SITE + Vector3.yAxis * 2, Vector3.new(14, 4, 14))
	local _, root = createCorpse(Teeter, "R15", 4)
	Runner.sampleFrames(2, function()
		truck.AssemblyLinearVelocity = Vector3.xAxis * 10
	end)
	assert(truck.Position.X > 10, `the truck is at X = {truck.Position.X}`)
	Runner.assertNear(root.Position.X, truck.Position.X, 4, "X of the corpse")
end

for _, rig in Runner.RIGS do
	cases[`a {rig} corpse at rest falls when its floor is destroyed`] = function(Teeter)
		local platform = Runner.createBlock(SITE + Vector3.yAxis * 2, Vector3.new(14, 4, 14), true)
		local corpse, root = createCorpse(Teeter, rig, 4)
		platform:Destroy()
		task.wait(1)
		waitForMode(Teeter, corpse, "Frozen")
		Runner.assertNear(root.Position.Y, 0.8, 0.8, "Y of the corpse")
	end

	cases[`a copy of a {rig} corpse at rest lies as its original did`] = function(Teeter)
		local corpse = createCorpse(Teeter, rig, 0)
		local headPosition, copy = corpse.Head.Position, Teeter.LeaveCorpse(corpse)
		corpse:Destroy()
		task.wait(4)
		Runner.assertNear(copy.Head.Position, headPosition, 0.5, "the position of the Head")
		Runner.assertEqual(Teeter.GetController(copy).Mode, "Frozen", "the mode")
	end

	cases[`destroying the Head of a {rig} kills it, idle or limp`] = function(Teeter)
		Teeter.Configure({ RagdollOnDeath = true })
		local idle = Runner.spawnRig(rig, SITE)
		local limp = Runner.spawnRig(rig, SITE + Vector3.xAxis * 20)
		task.wait(0.3)
		Teeter.Ragdoll(limp, { Duration = 0 })
		task.wait(0.5)
		for _, character in { idle, limp } do
			character.Head:Destroy()
		end
		task.wait(0.5)
		for _, character in { idle, limp } do
			Runner.assertEqual(character.Humanoid.Health, 0, "Health")
			Runner.assertEqual(Teeter.GetController(character).Mode, "Dead", "the mode")
		end
	end
end

cases["a player who is welded to a corpse at rest is not anchored"] = function(Teeter)
	local _, root = createCorpse(Teeter, "R15", 0)
	local carrierRoot, weld = Runner.getPlayer().Character.HumanoidRootPart, Instance.new("Weld")
	weld.Part0, weld.Part1, weld.C0, weld.Parent = carrierRoot, root, CFrame.new(0, 1, -2), root
	Runner.sampleFrames(3, function()
		assert(carrierRoot:CanSetNetworkOwnership())
	end)
end

cases["an idle player dies below the kill plane under RagdollOnDeath"] = function(Teeter)
	Teeter.Configure({ RagdollOnDeath = true })
	assertFallIsLethal(Teeter, false)
end

cases["a limp player dies below the kill plane"] = function(Teeter)
	assertFallIsLethal(Teeter, true)
end

cases["an NPC whose Humanoid was replaced ragdolls on death"] = function(Teeter)
	Teeter.Configure({ RagdollOnDeath = true })
	local npc = Runner.spawnRig("R15", SITE)
	task.wait(0.2)
	local humanoid = Instance.new("Humanoid")
	humanoid.RigType, humanoid.HipHeight = Enum.HumanoidRigType.R15, npc.Humanoid.HipHeight
	npc.Humanoid:Destroy()
	humanoid.Parent = npc
	task.wait(0.2)
	humanoid.Health = 0
	waitForMode(Teeter, npc, "Frozen")
	assert(npc.Head.Position.Y < 1.5, "the corpse is not lying")
end

cases["a player's corpse is thrown and stays connected as the server takes it"] = function(Teeter)
	Teeter.Configure({ RagdollOnDeath = true })
	local player = Runner.getPlayer()
	local character = player.Character
	Teeter.Hit(character, { Impact = "Explosion", Direction = Vector3.xAxis })
	character.Humanoid.Health = 0
	Runner.assertNear(measureElbowGap(player, character, 2), 0, 1, "the gap at the elbow")
	Runner.assertEqual(character.HumanoidRootPart:GetNetworkOwner(), nil, "the network owner")
	assert(character.HumanoidRootPart.Position.X > 10, "the corpse was not thrown")
end

return Runner.createHarness(cases)

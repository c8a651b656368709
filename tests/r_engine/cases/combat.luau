-- Pushes, holds, slowed walks and immunity, where they depend on the engine's physics or API.

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local HORIZONTAL = Vector3.new(1, 0, 1)

local function measurePeakHeight(character, duration)
	local peakHeight = -math.huge
	Runner.sampleFrames(duration, function()
		peakHeight = math.max(peakHeight, character:GetPivot().Y)
	end)
	return peakHeight
end

local function addWeldedPart(base, offset, size, className)
	local part = Instance.new(className)
	part.Size, part.CFrame = size, base.CFrame * offset
	local weld = Instance.new("Weld")
	weld.Part0, weld.Part1, weld.C0, weld.Parent = base, part, offset, part
	part.Parent = workspace
	return part
end

local function spawnOnServer(rig, position)
	local character = Runner.spawnRig(rig, position)
	character.HumanoidRootPart:SetNetworkOwner(nil)
	task.wait(0.5)
	return character
end

local function stun(Teeter, character, walkScale)
	local impact = { Reaction = "Flinch", StunSeconds = 3, WalkScale = walkScale }
	Teeter.Hit(character, { Impact = impact })
end

local cases = {}

for _, rig in Runner.RIGS do
	cases[`a Knockdown of {rig} at X = 20,000 stays near the floor`] = function(Teeter)
		Runner.createBlock(Vector3.new(20000, -2, 0), Vector3.new(200, 4, 200), true)
		local character = spawnOnServer(rig, Vector3.new(20000, 0, 0))
		local impact = { Reaction = "Knockdown", Distance = 12 }
		Teeter.Hit(character, { Impact = impact, Direction = Vector3.xAxis })
		Runner.assertNear(measurePeakHeight(character, 1), 4.8, 0.5, "the root's peak height")
	end

	cases[`a bullet in every frame does not carry a limp {rig}`] = function(Teeter)
		local character = spawnOnServer(rig)
		Teeter.Ragdoll(character, { Duration = 0 })
		task.wait(2)
		local startX = character:GetPivot().X
		Runner.sampleFrames(3, function()
			Teeter.Hit(character, { Impact = "Bullet", Direction = Vector3.xAxis })
		end)
		Runner.assertNear(character:GetPivot().X - startX, 0, 3, "the distance travelled")
	end

	cases[`a held {rig} does not move the vehicle in which its holder sits`] = function(Teeter)
		local holder = spawnOnServer(rig, Vector3.new(4.5, 0, -60))
		local victim = spawnOnServer(rig, Vector3.new(4.5, 0, -63))
		local chassis = Runner.createBlock(Vector3.new(0, 0.5, -60), Vector3.new(6, 1, 10), false)
		local seat = addWeldedPart(chassis, CFrame.new(0, 1, 0), Vector3.new(2, 1, 2), "Seat")
		addWeldedPart(chassis, CFrame.new(0, 3.5, -2.5), Vector3.new(6, 6, 0.5), "Part")
		chassis:SetNetworkOwner(nil)
		local point = Instance.new("Attachment")
		point.Position, point.Parent = Vector3.new(0, 2, -2.5), holder.HumanoidRootPart
		assert(Teeter.Hold(victim, { By = point }))
		task.wait(1.2)
		seat:Sit(holder.Humanoid)
		task.wait(0.1)
		local startPosition = chassis.Position
		task.wait(3)
		Runner.assertEqual(holder.Humanoid.SeatPart, seat, "the holder's seat")
		Runner.assertNear(chassis.Position, startPosition, 0.5, "the vehicle's position")
	end
end

cases["a hold whose By is welded to the held body does not propel it"] = function(Teeter)
	Runner.expectWarning("joined to its own body")
	local character = spawnOnServer("R15")
	local origin = character:GetPivot().Position
	local spear = addWeldedPart(character.UpperTorso, CFrame.new(0, 0, -3), Vector3.one, "Part")
	spear.Massless, spear.CanCollide = true, false
	Teeter.Hold(character, { By = spear })
	task.wait(3)
	Runner.assertNear(character:GetPivot().Position, origin, 5, "the position after 3 s")
end

cases["a move throws a corpse to its Height at gravity 35"] = function(Teeter)
	workspace.Gravity = 35
	local character = spawnOnServer("R15")
	Teeter.Ragdoll(character)
	character.Humanoid.Health = 0
	task.wait(5)
	local startHeight = character:GetPivot().Y
	Teeter.Hit(character, { Impact = { Reaction = "Launch", Height = 10, Distance = 12 } })
	Runner.assertNear(measurePeakHeight(character, 3) - startHeight, 10, 2, "Height")
end

cases["a lethal hit throws equally far before and after TakeDamage"] = function(Teeter)
	Teeter.Configure({ RagdollOnDeath = true })
	local distances = {}
	for index, isDamageFirst in { false, true } do
		local character = Runner.spawnRig("R15", Vector3.new(20 * index, 0, -30))
		task.wait(1)
		character.Humanoid:TakeDamage(if isDamageFirst then 100 else 0)
		Teeter.Hit(character, { Impact = "Shotgun", Direction = -Vector3.zAxis })
		character.Humanoid:TakeDamage(100)
		task.wait(2)
		distances[index] = -30 - character:GetPivot().Z
	end
	assert(distances[1] > 2, `thrown only {distances[1]} studs`)
	Runner.assertNear(distances[2], distances[1], 1, "the distance with TakeDamage first")
end

local function checkToggling(Teeter, exitMethod)
	local character = Runner.getPlayer().Character
	local peakHeight = 0
	for _ = 1, 20 do
		Teeter.Ragdoll(character, { Duration = 0 })
		peakHeight = math.max(peakHeight, measurePeakHeight(character, 0.09))
		Teeter[exitMethod](character)
		peakHeight = math.max(peakHeight, measurePeakHeight(character, 0.09))
	end
	assert(peakHeight < 4.5, `the root rose to {peakHeight}`)
	Runner.assertNear(character:GetPivot().Position * HORIZONTAL, Vector3.zero, 8, "the position")
end

cases["toggling Ragdoll and Stop at 5 Hz does not move a player"] = function(Teeter)
	checkToggling(Teeter, "Stop")
end

cases["toggling Ragdoll and Recover at 5 Hz does not move a player"] = function(Teeter)
	checkToggling(Teeter, "Recover")
end

cases["a stunned NPC under MoveTo walks at WalkScale"] = function(Teeter)
	local character = spawnOnServer("R15")
	character.Humanoid:MoveTo(Vector3.new(0, 3, -200))
	task.wait(0.5)
	stun(Teeter, character, 0.5)
	task.wait(0.3)
	local startZ = character:GetPivot().Z
	local elapsed = task.wait(1)
	Runner.assertNear((startZ - character:GetPivot().Z) / elapsed, 8, 0.5, "the speed")
end

cases["a slowed walk does not cancel a BodyVelocity"] = function(Teeter)
	local character = spawnOnServer("R6")
	character.Humanoid:Move(Vector3.xAxis)
	stun(Teeter, character, 0.25)
	task.wait(0.3)
	local mover, startZ = Instance.new("BodyVelocity"), character:GetPivot().Z
	mover.MaxForce, mover.Velocity = Vector3.new(4e4, 0, 4e4), Vector3.zAxis * -15
	mover.Parent = character.HumanoidRootPart
	local elapsed = task.wait(0.5)
	local speed = (startZ - character:GetPivot().Z) / elapsed
	mover:Destroy()
	assert(speed > 7, `the mover gave only {speed} studs/s`)
	task.wait(0.5)
	local velocity = character.HumanoidRootPart.AssemblyLinearVelocity
	Runner.assertNear(velocity, Vector3.xAxis * 4, 0.5, "the velocity after the mover")
end

cases["a ForceField blocks Hit exactly where it blocks TakeDamage"] = function(Teeter)
	for index, location in { "Model", "HumanoidRootPart", "Head" } do
		local character = spawnOnServer("R15", Vector3.new(10 * index, 0, -30))
		Instance.new("ForceField").Parent = character:FindFirstChild(location) or character
		character.Humanoid:TakeDamage(1)
		local isImmune = Teeter.Hit(character).Outcome == "Immune"
		Runner.assertEqual(isImmune, character.Humanoid.Health == 100, location)
	end
end

local waitForImpactSpeed = Runner.defineClientFunction(function()
	return (select(3, Runner.getTeeter().Impacted:Wait()))
end)

cases["the server reports the speed that a falling player's client measured"] = function(Teeter)
	local player, serverSpeed = Runner.getPlayer(), nil
	Teeter.Impacted:Once(function(_, _, speed)
		serverSpeed = speed
	end)
	Runner.movePlayer(player, CFrame.new(0, 60, 0))
	Teeter.Ragdoll(player.Character, { Duration = 0 })
	local clientSpeed = waitForImpactSpeed(player)
	task.wait(0.5)
	assert(clientSpeed > 130, `the client measured {clientSpeed} studs/s`)
	Runner.assertNear(serverSpeed, clientSpeed, 0.1, "the speed on the server")
end

return Runner.createHarness(cases)

-- options: {"clients": 2, "latency": 3}
-- No client gains control of a body that the game kept from it, and the game's last write stands.

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local NEAR_PLAYER = Vector3.new(-6, 0, -8)
local LAUNCH = { Impact = { Reaction = "Launch", Height = 10 } }
local HARD_SHOVE = { Intensity = 3, Preset = { RagdollDuration = 1 } }

local function waitUntilIdle(Teeter, character)
	Runner.waitUntil(12, "state Idle", function()
		return not Teeter.IsStaggering(character)
	end)
end

local function spawnNearPlayer(rig)
	local npc = Runner.spawnRig(rig, NEAR_PLAYER)
	task.wait(0.5)
	return npc, npc.HumanoidRootPart
end

local function assertServerIsSetOwner(root)
	Runner.assertEqual(root:GetNetworkOwner(), nil, "the network owner")
	Runner.assertEqual(root:GetNetworkOwnershipAuto(), false, "automatic ownership")
end

local function assertStanding(character)
	Runner.assertEqual(character.Humanoid:GetState().Name, "Running", "the Humanoid's state")
	assert(character.Head.Position.Y > 4, "the character is not standing")
end

local cases = {}

cases["an NPC with SetNetworkOwner(nil) is never lent"] = function(Teeter)
	local npc, root = spawnNearPlayer("R15")
	root:SetNetworkOwner(nil)
	Teeter.Begin(npc, -Vector3.zAxis, HARD_SHOVE)
	Runner.sampleFrames(3, function()
		assertServerIsSetOwner(root)
	end)
	waitUntilIdle(Teeter, npc)
	task.wait(0.5)
	assertStanding(npc)
end

for _, rig in Runner.RIGS do
	cases[`an automatic {rig} is lent, and is automatic when Recovered fires`] = function(Teeter)
		local npc, root = spawnNearPlayer(rig)
		local isAutomaticAtRecovery = nil
		Teeter.Recovered:Connect(function()
			isAutomaticAtRecovery = root:GetNetworkOwnershipAuto()
		end)
		Teeter.Begin(npc, -Vector3.zAxis, HARD_SHOVE)
		task.wait(0.2)
		Runner.assertEqual(root:GetNetworkOwner(), Runner.getPlayer(1), "the borrower")
		waitUntilIdle(Teeter, npc)
		task.wait(0.5)
		Runner.assertEqual(isAutomaticAtRecovery, true, "automatic ownership")
		assertStanding(npc)
	end
end

cases["SetNetworkOwner(nil) in a Recovered listener stands"] = function(Teeter)
	local npc, root = spawnNearPlayer("R6")
	Teeter.Recovered:Connect(function()
		root:SetNetworkOwner(nil)
	end)
	Teeter.Ragdoll(npc, { Duration = 1 })
	waitUntilIdle(Teeter, npc)
	task.wait(1.5)
	assertServerIsSetOwner(root)
	assertStanding(npc)
end

cases["SetNetworkOwner(nil) during a move stands"] = function(Teeter)
	local npc, root = spawnNearPlayer("R6")
	Teeter.Hit(npc, LAUNCH)
	task.wait(0.2)
	root:SetNetworkOwner(nil)
	waitUntilIdle(Teeter, npc)
	task.wait(1.5)
	assertServerIsSetOwner(root)
end

cases["ChangeState(Physics) in a Recovered listener, or soon after, stands"] = function(Teeter)
	local npcs = { spawnNearPlayer("R6"), Runner.spawnRig("R6", NEAR_PLAYER * 2) }
	Teeter.Recovered:Connect(function(npc)
		if npc == npcs[2] then
			task.wait(0.5)
		end
		npc.Humanoid:ChangeState(Enum.HumanoidStateType.Physics)
	end)
	for _, npc in npcs do
		Teeter.Ragdoll(npc, { Duration = 1 })
	end
	waitUntilIdle(Teeter, npcs[2])
	task.wait(1.5)
	for index, npc in npcs do
		Runner.assertEqual(npc.Humanoid:GetState().Name, "Physics", `the state of NPC {index}`)
	end
end

cases["a stumble of a welded NPC does not lend its carrier to another player"] = function(Teeter)
	local carrierRoot = Runner.getPlayer(1).Character.HumanoidRootPart
	local npc = Runner.createRig("R15", Vector3.new(5, 0, 0))
	npc.HumanoidRootPart.RootPriority, npc.Parent = 127, workspace
	local weld = Instance.new("Weld")
	weld.Part0, weld.Part1 = carrierRoot, npc.HumanoidRootPart
	weld.C0, weld.Parent = CFrame.new(5, 0.5, 0), carrierRoot
	task.wait(1)
	local expectedOwner = carrierRoot:GetNetworkOwner()
	Teeter.Begin(npc)
	Runner.sampleFrames(1, function()
		Runner.assertEqual(carrierRoot:GetNetworkOwner(), expectedOwner, "the carrier's owner")
		Runner.assertEqual(carrierRoot:GetNetworkOwnershipAuto(), true, "automatic ownership")
	end)
end

cases["KeepOnServer and the poise profile survive Parent = nil"] = function(Teeter)
	local npc = spawnNearPlayer("R6")
	Teeter.KeepOnServer(npc, true)
	Teeter.SetPoiseProfile(npc, { MaxPoise = 400 })
	npc.Parent = nil
	task.wait(0.1)
	npc.Parent = workspace
	task.wait(0.5)
	Runner.assertEqual(Teeter.GetPoise(npc):GetState().MaxPoise, 400, "MaxPoise")
	Teeter.Ragdoll(npc, { Duration = 0 })
	local controller = Teeter.GetController(npc)
	Runner.sampleFrames(4, function()
		Runner.assertEqual(controller.Driver, nil, "the driver")
	end)
end

cases["an NPC that has always been anchored costs nothing after its reaction"] = function(Teeter)
	Runner.expectWarning("Anchored")
	local npc = Runner.createRig("R6", NEAR_PLAYER)
	npc.HumanoidRootPart.Anchored, npc.Parent = true, workspace
	task.wait(0.5)
	Teeter.Ragdoll(npc, { Duration = 0 })
	task.wait(0.5)
	Teeter.Stop(npc)
	task.wait(0.5)
	local package = game.ReplicatedStorage:FindFirstChild("Teeter", true)
	local Characters = require(package._Internal.Runtime.Characters)
	Runner.assertEqual(Characters.byModel[npc], nil, "the record of the NPC")
end

return Runner.createHarness(cases)

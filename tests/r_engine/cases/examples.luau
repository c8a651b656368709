-- The scripts in examples/, unchanged.
-- options: {"clients": 2, "latency": 3, "properties": {"Workspace": {"SignalBehavior": "Deferred"}}}

local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Checks = require(ReplicatedStorage.TestLib.Checks)
local Input = require(ReplicatedStorage.TestLib.Input)
local Runner = require(ReplicatedStorage.TestLib.Runner)
local Scripts = require(ReplicatedStorage.TestLib.Scripts)

local FACING_Z = CFrame.Angles(0, math.pi, 0)

local cases = {}

local function startExample(name)
	local examples = game.ServerStorage.Examples
	Scripts.cloneScript(examples, name, "Script").Parent = game.ServerScriptService
	task.wait(0.2)
end

-- Returns the player at the origin, who faces -Z, and a player `distance` studs in front of it.
local function facePlayers(distance)
	local attacker, victim = Runner.getPlayer(1), Runner.getPlayer(2)
	Runner.movePlayer(victim, FACING_Z + Vector3.new(0, 3.1, -distance))
	task.wait(0.5)
	return attacker, victim
end

cases["melee: a combo breaks a guard's poise and costs it no health"] = function(Teeter)
	startExample("melee")
	local attacker, defender = facePlayers(4)
	local pool, fractions = Teeter.GetPoise(defender.Character), {}
	Input.fireRemote(defender, ReplicatedStorage.Melee, "Guard")
	for swing = 1, 3 do
		task.wait(0.45)
		Input.fireRemote(attacker, ReplicatedStorage.Melee, "Swing")
		fractions[swing] = pool:GetPoiseFraction()
	end
	Runner.assertNear(fractions[1], 1 - 0.22, 1e-6, "poise after one swing")
	Runner.assertNear(fractions[2], 1 - 0.22 * 2.25, 1e-6, "poise after two swings")
	Runner.assertEqual(pool:GetState().BreakCount, 1, "breaks after three swings")
	Runner.assertEqual(Teeter.CanAct(defender.Character), false, "CanAct")
	Runner.assertEqual(defender.Character.Humanoid.Health, 100, "health")
end

cases["melee: a boss takes a quarter of the poise in its wind-up, and hits"] = function(Teeter)
	local player, boss = Runner.getPlayer(), Runner.spawnRig("R6")
	boss:PivotTo(FACING_Z + Vector3.new(0, 3, -4))
	boss:AddTag("Boss")
	startExample("melee")
	task.wait(2.1)
	Input.fireRemote(player, ReplicatedStorage.Melee, "Swing")
	Runner.assertEqual(Teeter.GetPoise(boss):GetState().Current, 250 - 22 / 4, "the boss's poise")
	Runner.assertEqual(boss.Humanoid.Health, 92, "the boss's health")
	Runner.waitUntil(1.5, "the boss's swing costs 24 health", function()
		return player.Character.Humanoid.Health == 76
	end)
end

cases["gun: a click hits, and the corpse outlasts the respawn"] = function(Teeter)
	startExample("gun")
	local shooter, target = facePlayers(20)
	local victim = target.Character
	Scripts.cloneScript(game.ServerStorage.Examples, "gun", "LocalScript").Parent =
		shooter.PlayerGui
	task.wait(0.3)
	local getRecording = Checks.startClientRecording(shooter, victim)
	Input.clickAt(shooter, victim.Head.Position)
	task.wait(0.6)
	assert(victim.Humanoid.Health <= 100 - 12 - 6, "fewer than two pellets hit")
	assert(getRecording().MaxJointAngle > 3, "the shooter saw no flinch")
	for _ = 1, 8 do
		if victim.Humanoid.Health > 0 then
			Input.clickAt(shooter, victim.UpperTorso.Position)
			task.wait(0.6)
		end
	end
	assert(victim.Humanoid.Health <= 0, "nine shots did not kill")
	task.wait(Players.RespawnTime - 1)
	local position = victim.Head.Position
	assert(position.Y < Checks.LYING_HEAD_HEIGHT, `the head is at height {position.Y}`)

	target.CharacterAdded:Wait()
	task.wait(2)
	local corpses = Teeter.GetCharacters()
	Runner.assertEqual(#corpses, 1, "corpse count")
	assert(corpses[1] ~= victim, "the corpse is not a copy")
	Runner.assertNear(corpses[1].Head.Position, position, 0.5, "the position of the copy's head")
	assert(Checks.isStanding(target.Character), "the new character is not standing")
end

cases["explosion: the nearest are thrown, the next stumble, and all get up"] = function()
	startExample("explosion")
	local center, rings = Vector3.new(0, 0, -60), {}
	for ringIndex, radius in { 6, 14, 26 } do
		rings[ringIndex] = {}
		for index, rig in Runner.RIGS do
			local direction = CFrame.Angles(0, index * 2 * math.pi / 3 + ringIndex, 0).LookVector
			rings[ringIndex][index] = Runner.spawnRig(rig, center + direction * radius)
		end
	end
	Runner.createBlock(center + Vector3.new(0, 0.5, 0), Vector3.one, true):AddTag("Bomb")
	task.wait(2.1)
	for ringIndex, stateName in { "Ragdoll", "Staggering", "Idle" } do
		for _, npc in rings[ringIndex] do
			Runner.assertEqual(Checks.getStateName(npc), stateName, `{npc} in ring {ringIndex}`)
			assert(npc.Humanoid.Health < 100, `{npc} in ring {ringIndex} is unhurt`)
		end
	end
	for _, ring in rings do
		for _, npc in ring do
			Runner.waitUntil(12, `{npc} stands`, function()
				return Checks.isStanding(npc)
			end)
		end
	end
	for _, npc in rings[1] do
		assert((npc:GetPivot().Position - center).Magnitude > 15, `{npc} was not thrown`)
	end
end

-- Returns two players 4 studs apart, of whom the first has the kit's controls.
local function startBattlegrounds()
	local kit = game.ServerStorage.Examples.battlegrounds
	kit.Moves:Clone().Parent = ReplicatedStorage
	kit.Fighter:Clone().Parent = game.ServerScriptService
	kit.Arena:Clone().Parent = game.ServerScriptService
	local attacker, victim = facePlayers(4)
	for _, player in { attacker, victim } do
		kit.Controls:Clone().Parent = player.PlayerGui
	end
	task.wait(0.3)
	return attacker, victim
end

cases["battlegrounds: four punches knock a player back, and Q escapes"] = function(Teeter)
	local attacker, victim = startBattlegrounds()
	Input.pressKeys(attacker, "EEEE")
	Runner.assertEqual(victim.Character.Humanoid.Health, 100 - 4 * 4, "health")
	Runner.waitUntil(2, "the victim is limp", function()
		return Teeter.GetController(victim.Character).Mode == "Limp"
	end)
	task.wait(0.5)
	assert(victim.Character:GetPivot().Z < -18, "the finisher did not knock the victim back")
	Input.pressKeys(victim, "Q")
	assert(Teeter.CanAct(victim.Character), "the victim did not escape")
	Runner.waitUntil(2, "the victim stands", function()
		return Checks.isStanding(victim.Character)
	end)
end

cases["battlegrounds: a grab lifts a player and throws it"] = function()
	local attacker, victim = startBattlegrounds()
	Input.pressKeys(attacker, "G")
	local gripPoint = attacker.Character:GetPivot() * Vector3.new(0, 2, -2.5)
	Runner.assertNear(victim.Character.UpperTorso.Position, gripPoint, 1, "the held torso")
	Checks.waitForFallAndGetUp(victim.Character, 3)
	assert(victim.Character:GetPivot().Z < -15, "the victim was not thrown")
	Runner.assertNear(attacker.Character:GetPivot().Position, Vector3.yAxis * 3, 1, "the holder")
end

-- A script with this name replaces the default one, which regenerates health.
return Runner.createHarness(cases, function()
	local script = Instance.new("Script")
	script.Name, script.Parent = "Health", game.StarterPlayer.StarterCharacterScripts
end)

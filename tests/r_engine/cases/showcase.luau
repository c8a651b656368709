-- The showcase, played. A case whose name starts with a station's name runs only that station.
-- options: {"place": "Showcase", "latency": 2}

local TestLib = game.ReplicatedStorage.TestLib
local Checks = require(TestLib.Checks)
local Input = require(TestLib.Input)
local Runner = require(TestLib.Runner)

local cases = {}

local function getPosition(character)
	return character:GetPivot().Position
end

-- Stands the player at a point in the space of a station's mat, and returns the character.
local function visitStation(station, x, z)
	local player = Runner.getPlayer()
	Runner.movePlayer(player, station.Mat.CFrame * CFrame.new(x, 3.2, z))
	return player.Character
end

local function standOnPart(part)
	local player = Runner.getPlayer()
	Runner.movePlayer(player, part.CFrame + Vector3.yAxis * (part.Size.Y / 2 + 3.1))
	return player.Character
end

local function assertLeavesMarkAndReturns(dummy)
	local mark = dummy.Parent.Mark.Position + Vector3.yAxis * 3
	Runner.waitUntil(10, `{dummy} is knocked off its mark`, function()
		return Checks.getStateName(dummy) ~= "Idle" and (getPosition(dummy) - mark).Magnitude > 1.5
	end)
	Runner.waitUntil(16, `{dummy} is back on its mark`, function()
		return (getPosition(dummy) - mark).Magnitude < 0.2 and Checks.isStanding(dummy)
	end)
end

cases["WreckingBall: it throws its dummy and a player"] = function()
	local station = workspace.Yard.WreckingBall
	assertLeavesMarkAndReturns(station.BallDummy)
	station.BallDummy:Destroy()
	local character = visitStation(station, -4, 1)
	Checks.waitForState(character, "Ragdoll", 4)
	local start = getPosition(character)
	game.ServerScriptService.Server.Stations.WreckingBall:Destroy() -- or it may strike again
	Checks.waitForFallAndGetUp(character, 2)
	assert(math.abs(getPosition(character).X - start.X) > 5, "the player was not thrown")
end

cases["Sweeper: it shoves its dummy, and a player the way that it turns"] = function()
	local station = workspace.Yard.Sweeper
	assertLeavesMarkAndReturns(station.SweeperDummy)
	local character = visitStation(station, 8, 0)
	Checks.waitForState(character, "Staggering", 4)
	local start = getPosition(character)
	task.wait(0.5)
	assert(getPosition(character).Z - start.Z < -1, "at +X, the bar moves along -Z")
end

cases["Cannon: a crate staggers its dummy and a player"] = function(Teeter)
	local station = workspace.Yard.Cannon
	assertLeavesMarkAndReturns(station.CannonDummy)
	station.CannonDummy:Destroy()
	local character = visitStation(station, 5, 1)
	Checks.waitForState(character, "Staggering", 4)
	local start = getPosition(character)
	task.wait(0.5)
	Runner.assertEqual(Teeter.GetPoise(character):GetState().BreakCount, 1, "BreakCount")
	assert(getPosition(character).X - start.X > 1, "the player was not pushed along +X")
end

cases["Tower: a player who walks off the plank goes limp, lands and gets up"] = function()
	local character = standOnPart(workspace.Yard.Tower.Plank)
	task.wait(1)
	Runner.assertEqual(Checks.getStateName(character), "Idle", "state on the plank")
	Checks.setMoveDirection(character, Vector3.zAxis)
	Checks.waitForState(character, "Ragdoll", 2)
	assert(getPosition(character).Y > 20, "the player went limp late")
	Checks.setMoveDirection(character, Vector3.zero)
	Checks.waitForFallAndGetUp(character, 2)
end

cases["Pads: each starts a stumble with its preset"] = function(Teeter)
	for _, pad in workspace.Yard.Pads.Presets:GetChildren() do
		local character = standOnPart(pad.Plate)
		Checks.waitForState(character, "Staggering", 1)
		Runner.assertEqual(
			Teeter.GetController(character).Config,
			Teeter.Presets[pad.Name],
			pad.Name
		)
		task.wait(0.3)
		Teeter.Stop(character)
		task.wait(0.3)
	end
end

local getPoiseBarText = Runner.defineClientFunction(function(dummy)
	return dummy.HumanoidRootPart.PoiseBar.LastHit.Text
end)

cases["Stage: one blow breaks only the worn dummy, and the client's bars say so"] = function()
	local dummies = workspace.Yard.Stage.Dummies
	Checks.waitForState(dummies.Worn, "Staggering", 8)
	task.wait(0.2)
	for name, expected in
		{ Fresh = "Held: lost 22", Worn = "Stagger: 17 past zero", Armored = "Held: lost 5.5" }
	do
		Runner.assertEqual(getPoiseBarText(Runner.getPlayer(), dummies[name]), expected, name)
	end
	assert(Checks.isStanding(dummies.Fresh) and Checks.isStanding(dummies.Armored))
end

cases["Range: clicks flinch each rig, and an explosion knocks it down"] = function()
	local station, player = workspace.Yard.Range, Runner.getPlayer()
	visitStation(station, 0, 22)
	task.wait(0.5)
	for _, dummy in station.Dummies:GetChildren() do
		local getRecording = Checks.startClientRecording(player, dummy)
		Input.clickAt(player, dummy.Head.Position)
		task.wait(0.4)
		assert(string.find(dummy:GetAttribute("LastHit"), "^Held: lost"), `{dummy} lost no poise`)
		assert(getRecording().MaxJointAngle > 3, `{dummy} did not flinch on the client`)
	end
	Input.pressKeys(player, "NNNN") -- from Bullet to Explosion
	for _, dummy in station.Dummies:GetChildren() do
		Input.clickAt(player, dummy.Head.Position)
		Checks.waitForFallAndGetUp(dummy, 3)
	end
end

local function faceDummy(dummy)
	local player = Runner.getPlayer()
	Runner.movePlayer(
		player,
		dummy:GetPivot() * CFrame.new(0, 0.1, -3.5) * CFrame.Angles(0, math.pi, 0)
	)
	task.wait(0.4)
	return player
end

cases["Sparring: a combo, a juggle and a grab each knock the dummy down"] = function()
	local dummy = workspace.Yard.Sparring.Dummies.Combo
	local mark = getPosition(dummy)
	for _, keys in { "EEEE", "REEE", "G" } do
		Input.pressKeys(faceDummy(dummy), keys)
		Checks.waitForFallAndGetUp(dummy, 2)
		Runner.waitUntil(5, `the dummy is back on its mark after {keys}`, function()
			return (getPosition(dummy) - mark).Magnitude < 0.2
		end)
	end
	Runner.assertEqual(dummy.Humanoid.Health, 100, "health")
end

cases["Sparring: the fourth punch breaks the guard, and the boss hits back"] = function(Teeter)
	local dummies = workspace.Yard.Sparring.Dummies
	local player, pool = faceDummy(dummies.Guard), Teeter.GetPoise(dummies.Guard)
	Input.pressKeys(player, "EEE")
	Runner.assertEqual(pool:GetState().Current, 10, "poise after three punches")
	Input.pressKeys(player, "E")
	Runner.assertEqual(pool:GetState().BreakCount, 1, "BreakCount")
	faceDummy(dummies.Boss)
	Checks.waitForFallAndGetUp(player.Character, 6)
end

local function assertEncounter(Teeter, station, expectedKind)
	local dummy, pads, obstacles = station.Dummies:GetChildren()[1], station.Pads:GetChildren(), {}
	Teeter.Encountered:Connect(function(character, kind, instance)
		if kind == expectedKind then
			obstacles[character] = instance
		end
	end)
	local character = standOnPart(pads[#pads].Plate)
	Runner.waitUntil(5, `the dummy and the player each encounter a {expectedKind}`, function()
		return obstacles[dummy] and obstacles[character]
	end)
	Runner.assertEqual(obstacles[dummy].Parent, station.Scene, "the dummy's obstacle")
	Runner.assertEqual(obstacles[character].Parent, station.Scene, "the player's obstacle")
	Runner.waitUntil(15, "the player stands", function()
		return Checks.isStanding(character)
	end)
end

cases["Stairs: the dummy and a player each grab the rail"] = function(Teeter)
	assertEncounter(Teeter, workspace.Yard.Stairs, "Rail")
end

cases["Roof: the dummy and a player each reach the ledge"] = function(Teeter)
	assertEncounter(Teeter, workspace.Yard.Roof, "Ledge")
end

cases["Hurdles: the dummy and a player each trip"] = function(Teeter)
	assertEncounter(Teeter, workspace.Yard.Hurdles, "Trip")
end

cases["Bowling: a player knocks down at least 4 pins, and the sign counts them"] = function()
	local station = workspace.Yard.Bowling
	local character = standOnPart(station.Pad.Plate)
	Checks.waitForState(character, "Ragdoll", 2)
	task.wait(1.3)
	local fallenCount = 0
	for _, pin in station.Pins:GetChildren() do
		fallenCount += if Checks.getStateName(pin) == "Ragdoll" then 1 else 0
	end
	assert(fallenCount >= 4, `{fallenCount} pins fell`)
	local lastLine = string.match(station.Sign.Board.Face.Body.Text, "[^\n]*$")
	Runner.assertEqual(lastLine, `{fallenCount} of 6 down`, "the sign")
	Runner.waitUntil(10, "the player stands", function()
		return Checks.isStanding(character)
	end)
end

local countOverlays = Runner.defineClientFunction(function()
	local count = 0
	for _, child in workspace:GetChildren() do
		count += if child.Name == "Overlay" then 1 else 0
	end
	return count
end)

cases["all stations run together, T trips the player, and B shows the overlay"] = function()
	local player, dummies = Runner.getPlayer(), game.CollectionService:GetTagged("Dummy")
	Input.pressKeys(player, "BT")
	Runner.assertEqual(Checks.getStateName(player.Character), "Staggering", "state after T")
	Runner.assertEqual(countOverlays(player), #dummies + 1, "overlay count")
	task.wait(6)
	for _, dummy in dummies do
		local position = getPosition(dummy)
		assert(dummy.Humanoid.Health > 0, `{dummy} is dead`)
		assert(position.Y > 0 and position.Magnitude < 200, `{dummy} is at {position}`)
	end
end

local function removeOtherStations(caseName)
	local stationName = string.match(caseName, "^(%a+):")
	for _, script in game.ServerScriptService.Server.Stations:GetChildren() do
		if stationName and script.Name ~= stationName then
			for _, descendant in workspace.Yard[script.Name]:GetDescendants() do
				if descendant:IsA("Humanoid") then
					descendant.Parent:Destroy()
				end
			end
			script:Destroy()
		end
	end
end

return Runner.createHarness(cases, removeOtherStations)

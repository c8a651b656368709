-- The built showcase, played: each station, the controls and the overlay.

local Game = require("../Game")
local Queries = require("../engine/Queries")
local Showcase = require("../Showcase")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3
local open, visit = Showcase.open, Showcase.visit

local cases = {}

local function arrive(world)
	return Game.join(world, { position = world.server.workspace.Yard.Grounds.Spawn.Position })
end

local function where(character)
	return character:GetPivot().Position
end

local function expectQuiet(world)
	for _, peer in Game.peers(world) do
		expect.equal(peer.warnings, {})
	end
end

local function gui(client)
	return client:find(client.player).PlayerGui
end

-- Stands the camera in front of a limb, a little to one side, and returns the point to aim at.
local function lookAt(client, limb)
	local front = limb.CFrame * Vector3.new(0, 0, -limb.Size.Z / 2)
	local eye = limb.CFrame * Vector3.new(0.5, 1, -14)
	client.workspace.CurrentCamera.CFrame = CFrame.lookAt(eye, front + Vector3.new(1, 2, 3))
	return front
end

-- The yard's visible scenery as it is built, with each part's box.
local function scenery(yard)
	local boxes = {}
	for _, part in yard:GetDescendants() do
		if part:IsA("BasePart") and part.Anchored and part.Transparency < 1 then
			boxes[part] = Queries.box(part.CFrame, part.Size)
		end
	end
	return boxes
end

local function isMoving(part)
	return part.Parent.Name == "Moving"
end

cases["no scenery overlaps or floats, and every dummy stands on its floor"] = function()
	local yard = World.new({ place = "Showcase" }).server.workspace.Yard
	local boxes, grounded = scenery(yard), { yard.Grounds.Lawn }
	for part, box in boxes do
		for other, otherBox in boxes do
			local housed = isMoving(part) and other.Name == "Hub"
				or isMoving(other) and part.Name == "Hub"
			local joined = part.Parent.Name == "Scene" and part.Parent == other.Parent -- as a rail is
			local clash = part ~= other
				and not (housed or joined)
				and Queries.overlap(box, otherBox, 0.01)
			assert(not clash, `{part:GetFullName()} overlaps {other:GetFullName()}`)
		end
	end
	for _, support in grounded do -- which grows as the loop runs
		for part, box in boxes do
			if not table.find(grounded, part) and Queries.overlap(boxes[support], box, -0.01) then
				table.insert(grounded, part)
			end
		end
	end
	for part in boxes do
		assert(table.find(grounded, part), `{part:GetFullName()} floats`)
	end
	for _, foot in yard:GetDescendants() do
		if foot.Name == "LeftFoot" or foot.Name == "Left Leg" then
			local floor = yard.Parent:Raycast(foot.Position, -Vector3.yAxis * 2)
			expect.near(floor.Distance, foot.Size.Y / 2, 0.01, foot:GetFullName())
		end
	end
end

cases["the ball and the bar pass through no scenery"] = function()
	local world, _, yard = open({})
	local machines = world.server:require(world.server.game.ReplicatedStorage.Shared.Machines)
	local boxes = scenery(yard)
	for _, machine in { machines.WreckingBall, machines.Sweeper } do
		local striker = machine.Striker
		for seconds = 0, 7, 0.05 do
			local pose = machine.PoseOf(striker, seconds)
			-- A ball takes up the same room however it is turned.
			pose = if striker.Shape.Name == "Ball" then CFrame.new(pose.Position) else pose
			for part, box in boxes do
				local clear = not Queries.overlap(Queries.box(pose, striker.Size), box, 0)
				assert(clear or isMoving(part) or part.Name == "Hub", part:GetFullName())
			end
		end
	end
end

cases["the wrecking ball throws a player the way that it swings"] = function()
	local world, _, yard = open({ "WreckingBall" })
	world:step(0.9) -- to the end of a swing
	local client = visit(world, yard.WreckingBall, -4, 1)
	local ball, from = client:find(yard.WreckingBall.Moving.Striker), where(client.character)
	Game.await(world, client.character, Game.RAGDOLL, 4)
	local gap = from - ball.Position
	assert(gap.Magnitude < 5, "the client draws the ball where the server says that it hit")
	world:step(0.5)
	assert((where(client.character) - from).X * math.sign(gap.X) > 3, "thrown away from the ball")
	Game.await(world, client.character, Game.RECOVERING)
	expectQuiet(world)
end

cases["the sweeper trips a player the way that it turns"] = function()
	local world, _, yard = open({ "Sweeper" }, { signals = "Immediate" })
	local client = visit(world, yard.Sweeper, 8, 0)
	local from = where(client.character)
	Game.await(world, client.character, Game.STAGGERING, 4)
	world:step(0.4)
	assert((where(client.character) - from).Z < -1, "it turns to the left, so at +X it goes to -Z")
	expectQuiet(world)
end

cases["a crate breaks a player's poise into a stagger"] = function()
	local world, Teeter, yard = open({ "Cannon" })
	local client = visit(world, yard.Cannon, 5, 1)
	local breaks, from = Game.collect(client.Teeter.PoiseBroken), where(client.character)
	Game.await(world, client.character, Game.STAGGERING, 4)
	world:step(0.4)
	expect.equal(breaks[#breaks], { client:find(client.character), "Stagger", 20 })
	expect.equal(Teeter.GetPoise(client.character):GetState().BreakCount, 1)
	assert((where(client.character) - from).X > 1, "pushed along the line of fire")
	expectQuiet(world)
end

cases["walking off the plank ragdolls in the air, and standing on it does not"] = function()
	local world, Teeter, yard = open({ "Tower" })
	local plank = yard.Tower.Plank
	local client = Game.join(world, { position = plank.Position + Vector3.new(0, 0.25, 2) })
	world:step(1)
	expect.equal(Teeter.GetState(client.character), Game.IDLE)
	client:walk(Vector3.zAxis)
	Game.await(world, client.character, Game.RAGDOLL, 2)
	client:walk(nil)
	assert(where(client.character).Y > 20, "limp near the top")
	Game.await(world, client.character, Game.IDLE)
	expect.near(where(client.character).Y, 3, 0.3)
	expectQuiet(world)
end

cases["each pad starts a stumble with its preset, once for each visit"] = function()
	local world, Teeter, yard = open({ "Pads" })
	for _, preset in { "Light", "Heavy", "Drunk" } do
		local plate = yard.Pads.Presets[preset].Plate
		local client = Game.join(world, { position = plate.Position + Vector3.new(0, 0, 5) })
		expect.equal(Teeter.GetState(client.character), Game.IDLE)
		client:walk(-Vector3.zAxis)
		Game.await(world, client.character, Game.STAGGERING, 1)
		assert(Teeter.GetController(client.character).Config == Teeter.Presets[preset], preset)
		client:walk(nil)
		Teeter.Stop(client.character)
		world:step(1)
		expect.equal(Teeter.GetState(client.character), Game.IDLE)
		world:leave(client)
	end
end

cases["each hazard's dummy is knocked off its mark and comes back"] = function()
	local world, Teeter, yard = open({ "WreckingBall", "Sweeper", "Cannon" })
	local dummies =
		{ yard.WreckingBall.BallDummy, yard.Sweeper.SweeperDummy, yard.Cannon.CannonDummy }
	local marks, left, back = {}, {}, {}
	for index, dummy in dummies do
		marks[index] = Vector3.new(dummy.Parent.Mark.Position.X, 3, dummy.Parent.Mark.Position.Z)
	end
	world:stepUntil(function()
		for index, dummy in dummies do
			local distance = (where(dummy) - marks[index]).Magnitude
			left[index] = left[index] or (distance > 1.5 and Teeter.IsStaggering(dummy))
			back[index] = back[index] or (left[index] and distance < 0.1)
		end
		return back[1] and back[2] and back[3]
	end, 20)
	expectQuiet(world)
end

cases["the same blow holds, breaks and glances off, again and again"] = function()
	local world, Teeter, yard = open({ "Stage" })
	local client, dummies = arrive(world), yard.Stage.Dummies
	local mark = where(dummies.Worn)
	local function bar(name)
		return client:find(dummies[name]).HumanoidRootPart.PoiseBar
	end
	for _ = 1, 2 do
		world:stepUntil(function()
			return bar("Worn").Title.Text == "Worn  5"
		end, 15)
		expect.equal(Teeter.GetState(dummies.Worn), Game.IDLE)
		expect.near((where(dummies.Worn) - mark).Magnitude, 0, 0.1)
		Game.await(world, dummies.Worn, Game.STAGGERING, 2)
		world:settle()
		expect.equal(bar("Fresh").LastHit.Text, "Held: lost 22")
		expect.equal(bar("Worn").LastHit.Text, "Stagger: 17 past zero")
		expect.equal(bar("Armored").LastHit.Text, "Held: lost 5.5")
		expect.near(bar("Fresh").Track.Fill.Size.X.Scale, 0.78, 1e-6)
		expect.near(bar("Armored").Track.Fill.Size.X.Scale, 0.945, 1e-6)
		assert(Teeter.CanAct(dummies.Fresh) and Teeter.CanAct(dummies.Armored), "these two hold")
	end
	expectQuiet(world)
end

cases["the range lands each impact on the limb that is clicked or tapped"] = function()
	local world, Teeter, yard = open({ "Range" })
	local client = visit(world, yard.Range, 0, 22)
	local dummy = yard.Range.Dummies.R15
	local struck
	world.server.game.ReplicatedStorage.Remotes.Shoot.OnServerEvent:Connect(function(_, _, limb)
		struck = limb
	end)
	for index, impact in { "Bullet", "Arrow", "Melee", "Shotgun", "Explosion" } do
		local limb =
			dummy[({ "Head", "LeftUpperLeg", "UpperTorso", "RightHand", "UpperTorso" })[index]]
		Teeter.Reset(dummy)
		world:step(0.15)
		client:activate(gui(client).Picker.Row[impact])
		local aim = lookAt(client, limb)
		client:pointAt(aim, if index % 2 == 0 then "Touch" else "MouseButton1")
		world:stepUntil(function()
			return world.server.workspace:FindFirstChild("Flash")
		end, 0.2)
		expect.near((world.server.workspace.Flash.Position - aim).Magnitude, 0, 0.1)
		local damage = Teeter.Impacts[impact].PoiseDamage
		local caption = if damage < 100 then `Held: lost {damage}` else "Knockdown: 50 past zero"
		expect.equal(dummy:GetAttribute("LastHit"), caption)
		expect.equal(struck, limb)
		world:step(0.05)
	end
	Game.await(world, dummy, Game.RAGDOLL, 0)
	local mark = Vector3.new(where(yard.Range.Dummies.R6).X, 3, 13)
	world:stepUntil(function()
		return not Teeter.IsStaggering(dummy) and (where(dummy) - mark).Magnitude < 0.1
	end, 12)
	expectQuiet(world)
end

cases["every kind of rig at the range flinches, falls and comes back"] = function()
	local world, Teeter, yard = open({ "Range" })
	local client = visit(world, yard.Range, 0, 22)
	for _, name in { "Motor6D", "R6" } do
		local dummy = yard.Range.Dummies[name]
		local mark, rest = where(dummy), dummy.Head.CFrame
		for _, impact in { "Melee", "Explosion" } do
			client:activate(gui(client).Picker.Row[impact])
			client:pointAt(lookAt(client, dummy.Head), "MouseButton1")
			world:step(0.2)
			assert(not dummy.Head.CFrame:FuzzyEq(rest, 0.05), `{name} ignored {impact}`)
		end
		expect.equal(
			{ Teeter.GetState(dummy), dummy.Head.AssemblyRootPart },
			{ Game.RAGDOLL, dummy.Head }
		)
		world:stepUntil(function()
			return not Teeter.IsStaggering(dummy) and (where(dummy) - mark).Magnitude < 0.1
		end, 12)
		expect.near(mark.Y, 3, 0.01)
	end
	expectQuiet(world)
end

cases["a gamepad picks and shoots, and a click on a button does not shoot"] = function()
	local world, _, yard = open({ "Range" })
	local client, dummy = visit(world, yard.Range, 0, 22), yard.Range.Dummies.R6
	client:pointAt(lookAt(client, dummy.Head), "MouseButton1", true)
	world:settle()
	expect.equal(dummy:GetAttribute("LastHit"), nil)

	local camera = client.workspace.CurrentCamera
	camera.CFrame = CFrame.lookAt(camera.CFrame.Position, dummy.Head.Position)
	client:press("DPadRight")
	client:press("ButtonX")
	world:settle()
	expect.equal(dummy:GetAttribute("LastHit"), "Held: lost 44")
end

cases["the range refuses a shot that is wrong, far off or too soon"] = function()
	local world, Teeter, yard = open({ "Range" })
	local near, far = visit(world, yard.Range, 0, 22), arrive(world)
	local dummy = yard.Range.Dummies.R15
	local head, zero = near:find(dummy.Head), Vector3.zero
	local function shoot(client, ...)
		client.game.ReplicatedStorage.Remotes.Shoot:FireServer(...)
	end
	local changes = Game.collect(Teeter.GetPoise(dummy).OnPoiseChanged)
	for _, shot in
		{
			{},
			{ "Crate", head, zero },
			{ { PoiseDamage = 1000 }, head, zero },
			{ "Bullet", "Head", zero },
			{ "Bullet", head.Parent, zero },
			{ "Explosion", near:find(far.character.Head), zero },
			{ "Bullet", head },
			{ "Bullet", head, Vector3.new(0 / 0, 0, 0) },
			{ "Bullet", head, Vector3.new(0, 50, 0) },
		}
	do
		shoot(near, table.unpack(shot))
		world:step(0.15)
	end
	shoot(far, "Bullet", far:find(dummy.Head), zero)
	world:settle()
	expect.equal(changes, {})
	expect.equal(Teeter.GetState(far.character), Game.IDLE)
	expect.equal({ gui(near).Picker.Enabled, gui(far).Picker.Enabled }, { true, false })

	for _ = 1, 20 do
		shoot(near, "Bullet", head, zero)
	end
	world:settle()
	expect.equal(changes, { { 80.5, 100 } })
end

cases["T, the gamepad and the touch button each trip the player, but not too often"] = function()
	local world, Teeter = open({})
	local client = arrive(world)
	assert(string.find(gui(client).Hint.Panel.Keys.Text, "T: trip"), "the hint names the key")
	for _, control in { { "press", "T" }, { "press", "ButtonY" }, { "tapButton", "Trip" } } do
		for _, state in { Game.STAGGERING, Game.IDLE } do
			client[control[1]](client, control[2])
			world:settle()
			expect.equal(Teeter.GetState(client.character), state)
			Teeter.Stop(client.character)
		end
		world:step(0.5)
	end
	expectQuiet(world)
end

cases["the overlay shows state, balance, poise and centre of mass until it is put away"] = function()
	local world, Teeter = Game.open("Showcase")
	local client = arrive(world)
	local everyone = #world.server.game:GetService("CollectionService"):GetTagged("Dummy") + 1
	local function overlays()
		local found, count = nil, 0
		for _, child in client.workspace:GetChildren() do
			if child.Name == "Overlay" then
				count += 1
				found = if child.Readout.Adornee.Parent.Name == client.name then child else found
			end
		end
		return found, count
	end
	client:press("B")
	Teeter.Hit(client.character, { Impact = "Melee" })
	world:step(0.1)
	local mine, count = overlays()
	expect.equal(count, everyone)
	expect.equal(mine.Readout.Panel.Lines.Text, "state   Idle\nbalance -\npoise   78/100")
	local centre = mine.CentreOfMass.CFrame.Position
	assert(centre.Magnitude < 0.6 and centre.Y < 0, "a little under the middle of the root")

	Teeter.Begin(client.character, nil, { Seed = 1 })
	world:step(0.2)
	local shown = string.match(mine.Readout.Panel.Lines.Text, "Staggering\nbalance (%S+)")
	expect.near(tonumber(shown), Teeter.GetController(client.character).Balance.Balance, 0.05)

	world:respawn(client, { position = Vector3.new(0, 0, 22) })
	world:settle()
	expect.equal(select(2, overlays()), everyone)
	client:tapButton("Debug")
	world:settle()
	expect.equal(select(2, overlays()), 0)
	expectQuiet(world)
end

return cases

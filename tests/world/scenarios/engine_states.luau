-- The Humanoid's state machine in the mock engine, against Studio recordings.

local Body = require("../Body")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3
local States = Enum.HumanoidStateType

local cases = {}

local function spawnStanding(options)
	local world = World.new(options)
	local npc = world:spawn()
	world:step(0.1)
	return world, npc, npc.Humanoid
end

cases["the last ChangeState lands between PreAnimation and PreSimulation, even if disabled"] = function()
	local world, _, humanoid = spawnStanding()
	local runService, states = world.server.game:GetService("RunService"), {}
	for _, event in { runService.PreAnimation, runService.PreSimulation } do
		event:Connect(function()
			table.insert(states, humanoid:GetState())
		end)
	end
	humanoid:SetStateEnabled(States.Physics, false)
	humanoid:ChangeState(States.Dead)
	humanoid:ChangeState(States.Physics)
	world:step()
	expect.equal(states, { States.Running, States.Physics })
end

cases["a Humanoid anchored since it arrived stays in FallingDown and refuses ChangeState"] = function()
	local world, anchoredLater = spawnStanding()
	local anchoredOnArrival = world:spawn({ position = Vector3.xAxis * 9 })
	for _, npc in { anchoredLater, anchoredOnArrival } do
		npc.PrimaryPart.Anchored = true
		npc.Humanoid:ChangeState(States.Physics)
	end
	world:step(4)
	anchoredOnArrival.Humanoid:ChangeState(States.GettingUp)
	world:step()
	expect.equal(anchoredLater.Humanoid:GetState(), States.Physics)
	expect.equal(anchoredOnArrival.Humanoid:GetState(), States.FallingDown)
	anchoredOnArrival.PrimaryPart.Anchored = false
	world:step(0.5)
	expect.equal(anchoredOnArrival.Humanoid:GetState(), States.Running)
end

cases["a Humanoid trips at an UpVector.Y under 0.7, and gets up 3 s later"] = function()
	for degrees, expectedState in { [45.5] = States.Running, [45.6] = States.FallingDown } do
		local world, npc, humanoid = spawnStanding({ physics = true })
		npc:PivotTo(npc:GetPivot() * CFrame.Angles(math.rad(degrees), 0, 0))
		world:step(2.9)
		expect.equal(humanoid:GetState(), expectedState)
		world:stepUntil(function()
			return humanoid:GetState() == States.Running
		end, 0.5)
		assert(npc:GetPivot().UpVector.Y > 0.9, "it runs before it is upright")
	end
end

cases["each state sets the torso's and limbs' CanCollide, on each rig and peer"] = function()
	for _, rig in { "R6", "R15" } do
		local world, npc, humanoid = spawnStanding({ rig = rig })
		world:join({ character = false })
		humanoid.BreakJointsOnDeath = false
		for _, row in
			{
				{ state = "Running", limbsCollide = false },
				{ state = "FallingDown", limbsCollide = true },
				{ state = "PlatformStanding", limbsCollide = false },
				{ state = "Physics", limbsCollide = true },
				{ state = "Dead", limbsCollide = true },
			}
		do
			humanoid.PlatformStand = row.state == "PlatformStanding"
			world:force(npc, row.state)
			world:settle()
			for _, peer in Game.peers(world) do
				local copy = peer:find(npc)
				expect.equal({
					Body.part(copy, "UpperTorso").CanCollide,
					Body.part(copy, "LeftUpperArm").CanCollide,
				}, { true, row.limbsCollide }, `{row.state} on {rig}, on {peer.name}`)
				expect.equal(copy.PrimaryPart.CanCollide, rig == "R15", "the root")
			end
		end
	end
end

cases["a script's CanCollide lasts until the state changes, and on the Head for longer"] = function()
	local world, npc, humanoid = spawnStanding({ rig = "R15" })
	npc.LeftHand.CanCollide, npc.Head.CanCollide = true, false
	world:step(0.2)
	expect.equal(npc.LeftHand.CanCollide, true)
	humanoid.Jump = true
	world:step()
	expect.equal(humanoid:GetState(), States.Jumping)
	expect.equal({ npc.LeftHand.CanCollide, npc.UpperTorso.CanCollide }, { false, false })
	world:step()
	expect.equal({ npc.UpperTorso.CanCollide, npc.Head.CanCollide }, { true, false })
end

cases["the Dead state resets Health to 0, unless ChangeState leaves it in the same frame"] = function()
	local world, _, humanoid = spawnStanding()
	humanoid.BreakJointsOnDeath, humanoid.Health = false, 0
	world:step(0.1)
	humanoid.Health = 50
	world:step()
	expect.equal(humanoid.Health, 0)
	humanoid.Health = 50
	humanoid:ChangeState(States.GettingUp)
	world:step(0.5)
	expect.equal({ humanoid.Health, humanoid:GetState() }, { 50, States.Running })
end

cases["a Humanoid has no state outside Workspace, and restarts in Running"] = function()
	for health, expectedState in { [0] = States.Dead, [100] = States.Running } do
		local world, npc, humanoid = spawnStanding()
		local client = world:join({ character = false })
		humanoid.BreakJointsOnDeath, humanoid.Health = false, 0
		world:settle()
		npc.Parent, humanoid.Health = world.server.game.ReplicatedStorage, health
		world:settle()
		expect.equal(humanoid:GetState(), States.None)
		npc.Parent = world.server.workspace
		expect.equal(humanoid:GetState(), States.Running)
		world:step(0.2)
		expect.equal(
			{ humanoid:GetState(), client:find(humanoid):GetState() },
			{ expectedState, expectedState }
		)
	end
end

cases["a clone of a corpse runs with a Health of 0, and lacks PlatformStand and Transform"] = function()
	local world, npc, humanoid = spawnStanding({ rig = "R6" })
	humanoid.BreakJointsOnDeath, humanoid.PlatformStand, humanoid.Health = false, true, 0
	npc.Torso.Neck.Transform = CFrame.Angles(1, 0, 0)
	world:step()
	local clone = npc:Clone()
	clone.Parent = world.server.workspace
	world:step(0.5)
	expect.equal({ clone.Humanoid.Health, clone.Humanoid:GetState() }, { 0, States.Running })
	expect.equal(clone.Torso.Neck.Transform, CFrame.identity)
end

cases["BreakJointsOnDeath spares sockets, and needs RequiresNeck"] = function()
	for requiresNeck, expectedCount in { [true] = 0, [false] = 15 } do
		local world, npc, humanoid = spawnStanding({ rig = "R15" })
		humanoid.RequiresNeck, humanoid.Health = requiresNeck, 0
		world:step()
		expect.equal(Game.count(npc, "AnimationConstraint"), expectedCount)
		expect.equal(Game.count(npc, "BallSocketConstraint"), 14)
	end
end

return cases

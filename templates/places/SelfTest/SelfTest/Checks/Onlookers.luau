--!strict
-- What a client sees of a body that it does not simulate.

local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")

local Link = require("../Link")
local Measure = require("../Measure")
local Props = require("../Props")
local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("../Trial")

local Internal = ReplicatedStorage.Packages.Teeter._Internal
local RagdollMass = require(Internal.Rig.RagdollMass)
local UndoLog = require(Internal.Rig.UndoLog)

type Trial = Trial.Trial
type Rig = Props.Rig

local HEAD_START = 0.5 -- seconds for the second client to start watching
local BACKWARD = Vector3.zAxis

-- The first client's character reacts, while the second client watches.
local function watched(
	name: string,
	react: (character: Model) -> ...any,
	watch: (trial: Trial, rig: Rig) -> ()
): Trial.Check
	return {
		Name = `a second client sees a player {name}`,
		Server = function(trial)
			Link.player(trial, 2)
			local rig = Props.borrow(trial, Link.player(trial, 1)) -- clear of the other player
			local expectRecovery = Measure.watch(trial, rig)
			task.delay(HEAD_START, react, rig.Model)
			trial.ask(2, rig.Model)
			expectRecovery()
		end,
		Client = function(trial, character: Model?)
			watch(trial, Props.rigOf(character))
		end,
	}
end

local function shove(character: Model)
	Teeter.Begin(character, BACKWARD, { Intensity = 0.6, Seed = 1 })
end

local function knockDown(character: Model)
	Teeter.Ragdoll(character, { Velocity = BACKWARD * 15, Duration = 3 })
end

local function seesStumble(trial: Trial, rig: Rig)
	local stumbled, widest, loose = false, 0, 0
	local elapsed = 0
	while elapsed < HEAD_START + 2.5 do
		elapsed += RunService.Heartbeat:Wait() -- when the parts are where they will be drawn
		stumbled = stumbled or Teeter.IsStaggering(rig.Model)
		widest, loose = math.max(widest, Measure.gap(rig)), math.max(loose, Measure.loose(rig))
	end
	trial.equal("stumbled there", stumbled, true)
	trial.equal("loose joints", loose, 0)
	trial.within("widest gap, studs", widest, 0, 0.1)
end

local function seesFall(trial: Trial, rig: Rig)
	local standing = rig.Root.Position.Y
	task.wait(HEAD_START + 2)
	trial.equal("state there", Teeter.StateNames[Teeter.GetState(rig.Model)], "Ragdoll")
	trial.within("height there, as a share", rig.Root.Position.Y / standing, 0, 0.65)
	trial.within("widest gap there, studs", Measure.gap(rig), 0, 0.5)
end

local function seesStates(trial: Trial, rig: Rig)
	local tripped = false
	local connection = rig.Humanoid.StateChanged:Connect(function(_, state)
		tripped = tripped or state == Enum.HumanoidStateType.FallingDown
	end)
	UndoLog.listen(trial.Log, connection)
	task.wait(HEAD_START + 1.5)
	trial.equal("FallingDown was seen", tripped, true)
	trial.equal("and then", rig.Humanoid:GetState().Name, "Physics")
end

local checks: { Trial.Check } = {
	{
		Name = "the server's weights and springs do not replicate",
		Server = function(trial)
			local rig, before = Props.dummy(trial), trial.ask(1)
			RagdollMass.addWeights(trial.Log, rig, Props.anatomyOf(rig))
			task.wait(0.5)
			trial.equal("instances that arrived", trial.ask(1) - before, 0)
		end,
		Client = function()
			return #workspace.Terrain:GetDescendants()
		end,
	},
	{
		Name = "a loose limb stays where it is put, until its physics arrives",
		Server = function(trial)
			local rig = Props.dummy(trial)
			trial.ask(1, rig.Model, false)
			Props.flex(Props.freeLocally(rig, "LeftElbow", 0.2))
			task.wait(0.5)
			trial.ask(1, rig.Model, true)
		end,
		Client = function(trial, character: Model?, hasArrived: boolean)
			local rig = Props.rigOf(character)
			local elbow = Props.limb(rig, "LeftElbow")
			if hasArrived then
				trial.within("gap with physics", Measure.gap(rig), 0, 0.1)
				trial.within("elbow, deg", Measure.flexion(elbow), 75, 100)
				return
			end
			-- On this client alone, so no physics can come for it.
			Props.drive(elbow).IsKinematic = false
			RunService.PostSimulation:Wait()
			local put = elbow.Part.CFrame - Vector3.xAxis * 0.5
			elbow.Part.CFrame = put
			task.wait(0.2)
			trial.within("strayed, studs", (elbow.Part.Position - put.Position).Magnitude, 0, 0.001)
		end,
	},
	watched("stumble", shove, seesStumble),
	watched("fall", knockDown, seesFall),
	watched("enter Physics through FallingDown", knockDown, seesStates),
}

return checks

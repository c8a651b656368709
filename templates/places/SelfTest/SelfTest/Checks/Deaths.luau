--!strict
-- What kills a Humanoid, what a death does to its joints, and whether it can be undone.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Measure = require("../Measure")
local Props = require("../Props")
local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("../Trial")

local Internal = ReplicatedStorage.Packages.Teeter._Internal
local ExternalJoints = require(Internal.Rig.ExternalJoints)
local Modes = require(Internal.Model.Character.Modes)
local RootControl = require(Internal.Rig.RootControl)
local UndoLog = require(Internal.Rig.UndoLog)

type Trial = Trial.Trial
type Rig = Props.Rig

local APART = Vector3.xAxis * 15
local MOTOR_KINDS: { Props.Kind } = { "Motor6D", "R6" }
local FREEZE_TIMEOUT = 10 -- seconds

local function jointsLeft(rig: Rig): number
	local count = 0
	for _, limb in rig.Limbs do
		local held = limb.Socket or limb.Joint
		count += if held:IsDescendantOf(rig.Model) and held.Enabled then 1 else 0
	end
	return count
end

local function ragdollDeaths(trial: Trial)
	Teeter.Configure({ RagdollOnDeath = true })
	UndoLog.finally(trial.Log, function()
		Teeter.Configure({ RagdollOnDeath = false })
	end)
end

local function kill(rig: Rig)
	rig.Humanoid.Health = 0
end

-- Two dummies die alike: one that began with BreakJointsOnDeath on, and one with it off.
local function corpseStaysWhole(
	name: string,
	die: (rig: Rig) -> (),
	difference: Trial.Difference?
): Trial.Check
	return {
		Name = `a corpse stays whole after dying {name}`,
		REngineDifference = difference,
		Server = function(trial)
			for place, breaks in { true, false } do
				local rig = Props.keptDummy(trial, APART * place)
				rig.Humanoid.BreakJointsOnDeath = breaks
				ragdollDeaths(trial)
				die(rig)
				task.wait(1)
				trial.equal(`health, with BreakJointsOnDeath {breaks}`, rig.Humanoid.Health, 0)
				trial.equal("state", Teeter.StateNames[Teeter.GetState(rig.Model)], "Ragdoll")
				trial.equal("joints", jointsLeft(rig), #rig.Limbs)
				Teeter.Configure({ RagdollOnDeath = false }) -- so the next starts with its own setting
			end
		end,
	}
end

local function positionsOf(rig: Rig): { Vector3 }
	local positions = {}
	for place, limb in rig.Limbs do
		positions[place] = limb.Part.Position
	end
	return positions
end

local function furthestFrom(positions: { Vector3 }, rig: Rig): number
	local furthest = 0
	for place, position in positionsOf(rig) do
		furthest = math.max(furthest, (position - positions[place]).Magnitude)
	end
	return furthest
end

local checks: { Trial.Check } = {
	{
		Name = "a socket keeps a Humanoid alive while its neck is loose",
		Server = function(trial)
			for index = 1, #MOTOR_KINDS + 1 do
				local kind: Props.Kind? = MOTOR_KINDS[index - 1] -- first the default, R15
				local rig = Props.dummy(trial, APART * (index - 1), nil, kind)
				rig.Humanoid.RequiresNeck = true
				Props.loosen(trial, rig, Modes.Loose.All)
				task.wait(0.3)
				trial.equal(`health on {kind or "R15"}`, rig.Humanoid.Health, 100)
			end
		end,
	},
	{
		Name = "joints outlast a death with BreakJointsOnDeath off",
		Server = function(trial)
			local whole, broken = Props.dummy(trial), Props.dummy(trial, APART)
			whole.Humanoid.BreakJointsOnDeath, broken.Humanoid.BreakJointsOnDeath = false, true
			kill(whole)
			kill(broken)
			task.wait(0.5)
			trial.equal("joints", jointsLeft(whole), #whole.Limbs)
			trial.note("with it on", jointsLeft(broken))
		end,
	},
	corpseStaysWhole("standing", kill),
	corpseStaysWhole("limp", function(rig)
		Teeter.Ragdoll(rig.Model)
		task.wait(0.5)
		kill(rig)
	end),
	corpseStaysWhole("rising", function(rig)
		Teeter.Ragdoll(rig.Model)
		task.wait(1)
		Teeter.Recover(rig.Model)
		task.wait(0.3)
		kill(rig)
	end),
	corpseStaysWhole("by explosion", function(rig)
		local explosion = Instance.new("Explosion")
		explosion.Position, explosion.BlastPressure = rig.Root.Position, 10_000
		explosion.Parent = workspace
		task.wait(0.2)
		kill(rig) -- in case it spares a rig that has no welds
	end, {
		Labels = { "state", "joints" },
		Reason = "r-engine's explosions remove AnimationConstraints, and Roblox's reference says that "
			.. "explosions break no Constraint (tests/r_engine/differences/explosion.server.luau)",
	}),
	{
		Name = "a corpse at rest stays on the floor, unanchored",
		Server = function(trial)
			ragdollDeaths(trial)
			local rig = Props.keptDummy(trial)
			kill(rig)
			local isFrozen = Trial.waitFor(FREEZE_TIMEOUT, function()
				local controller = Teeter.GetController(rig.Model)
				return controller ~= nil and controller.Mode == "Frozen"
			end)
			trial.equal("frozen", isFrozen, true)
			local frozenPositions = positionsOf(rig)
			task.wait(1.5)
			local nonColliding, minHeight = {}, math.huge
			for _, limb in rig.Limbs do
				minHeight = math.min(minHeight, Measure.bottom(limb.Part))
				if not limb.Part.CanCollide then
					table.insert(nonColliding, limb.Part.Name)
				end
			end
			trial.equal("anchored", rig.Root.Anchored, false)
			trial.equal("not colliding", Measure.few(nonColliding), "none")
			trial.within("height of the lowest corner", minHeight, -0.2, 0.2)
			trial.note("furthest that a limb moved, studs", furthestFrom(frozenPositions, rig))
			trial.ask(1, rig.Model, positionsOf(rig))
		end,
		Client = function(trial, character: Model?, lying: { Vector3 })
			trial.within("on a client", furthestFrom(lying, Props.rigOf(character)), 0, 0.25)
		end,
	},
	{
		Name = "GetConnectedParts finds a weld to a limp body, and stops at its sockets",
		Server = function(trial)
			local rig = Props.dummy(trial)
			Props.collapse(trial, rig)
			task.wait(0.2)
			local hand = Props.limb(rig, "LeftWrist").Part
			trial.equal("past a socket", table.find(hand:GetConnectedParts(true), rig.Root), nil)
			trial.equal("welded, alone", ExternalJoints.isWelded(rig.Model, rig.Root, rig), false)

			local crate, weld = Instance.new("Part"), Instance.new("Weld")
			weld.Part0, weld.Part1, weld.Parent = hand, crate, crate
			crate.CFrame, crate.CanCollide = hand.CFrame, false
			UndoLog.add(trial.Log, crate, workspace)
			task.wait(0.2)
			trial.equal("with a crate", ExternalJoints.isWelded(rig.Model, rig.Root, rig), true)
		end,
	},
	{
		Name = "ChangeState leaves Dead once health is restored",
		Server = function(trial)
			local humanoid = Props.dummy(trial).Humanoid
			humanoid.BreakJointsOnDeath, humanoid.Health = false, 0
			task.wait(0.5)
			trial.equal("state at no health", humanoid:GetState().Name, "Dead")
			humanoid.Health = humanoid.MaxHealth
			RootControl.wake(humanoid)
			task.wait(2)
			trial.equal("afterwards", humanoid:GetState().Name, "Running")
			trial.equal("health", humanoid.Health, humanoid.MaxHealth)
		end,
	},
	{
		Name = "Reset revives a corpse",
		Server = function(trial)
			ragdollDeaths(trial)
			local rig = Props.keptDummy(trial)
			local expectRecovery = Measure.watch(trial, rig)
			kill(rig)
			task.wait(1.5)
			rig.Humanoid.Health = rig.Humanoid.MaxHealth
			Teeter.Reset(rig.Model)
			expectRecovery()
		end,
	},
}

return checks

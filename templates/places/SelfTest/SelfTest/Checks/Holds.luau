--!strict
-- A carry, and the two things that it asks of the engine.

local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")

local Link = require("../Link")
local Measure = require("../Measure")
local Props = require("../Props")
local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("../Trial")

local Internal = ReplicatedStorage.Packages.Teeter._Internal
local CFrames = require(Internal.Rig.CFrames)
local Rig = require(Internal.Rig)
local UndoLog = require(Internal.Rig.UndoLog)

type Trial = Trial.Trial

local FORWARD = -Vector3.zAxis
local APART = 5 -- studs from a walker to the character in its way
local LIFT = Vector3.yAxis * 8

local function passesThrough(trial: Trial)
	local walker, other = Props.dummy(trial), Props.dummy(trial, FORWARD * APART)
	local function lead(): number
		return (walker.Root.Position - other.Root.Position):Dot(FORWARD)
	end
	other.Root.Anchored = true
	Props.walk(trial, walker, FORWARD)
	task.wait(0.7)
	trial.within("past the other without them, studs", lead(), -APART, 0)

	local camera = Instance.new("Camera")
	Rig.keepApart(walker, Rig.partsOf(other), camera)
	UndoLog.add(trial.Log, camera, workspace.Terrain)
	task.wait(0.7)
	trial.within("with them", lead(), 5, math.huge)
end

-- Lifts a limp body after each physics step and lowers it before the next, as Rig/Grip does.
local function drawLifted(trial: Trial, rig: Props.Rig, seconds: number)
	local frames, shown, highest, elapsed = 0, 0, 0, 0
	while elapsed < seconds do
		elapsed += RunService.PostSimulation:Wait()
		local places: { [BasePart]: CFrame } = {}
		for _, limb in rig.Limbs do
			local leader = limb.Part.AssemblyRootPart :: BasePart
			places[leader] = leader.CFrame
		end
		local lifted = rig.Root.Position + LIFT
		highest = math.max(highest, rig.Root.Position.Y)
		for part, place in places do
			part.CFrame = place + LIFT
		end

		RunService.PreRender:Wait()
		frames += 1
		shown += if (rig.Root.Position - lifted).Magnitude < 0.01 then 1 else 0

		RunService.PreAnimation:Wait()
		for part, place in places do
			if CFrames.isNear(part.CFrame, place + LIFT) then
				part.CFrame = place
			end
		end
	end
	trial.within("share of frames drawn lifted", shown / frames, 0.95, 1)
	trial.within("highest after physics, studs", highest, 0, LIFT.Y * 0.75)
end

local checks: { Trial.Check } = {
	{
		Name = "a player carries a body at a run, and throws it",
		Server = function(trial)
			local holder = Props.borrow(trial, Link.player(trial, 1))
			local rig = Props.dummy(trial, FORWARD * 2.5)
			local expectRecovery = Measure.watch(trial, rig)
			local point = Instance.new("Attachment")
			point.Position = Vector3.new(0, 1, -2.5)
			UndoLog.add(trial.Log, point, holder.Root)

			local hold =
				Teeter.Hold(rig.Model, { By = point, Part = Props.limb(rig, "Waist").Part })
			assert(hold, "Teeter.Hold returned nil")
			trial.ask(1, holder.Model, rig.Model, point)
			task.wait(0.5)
			trial.within("behind on the server", Measure.travel(rig, point.WorldPosition), 0, 3)
			hold:Release(FORWARD * 20)
			expectRecovery()
		end,
		Client = function(trial, character: Model?, carried: Model?, point: Attachment?)
			local holder, chest = Props.rigOf(character), Props.limb(Props.rigOf(carried), "Waist")
			assert(point, "the attachment has not reached this client")
			Props.walk(trial, holder, FORWARD)
			task.wait(1)
			local furthest = 0
			local drawing = RunService.PreRender:Connect(function()
				furthest = math.max(furthest, (chest.Part.Position - point.WorldPosition).Magnitude)
			end)
			UndoLog.listen(trial.Log, drawing)
			trial.within("the holder's pace, as a share", Measure.pace(holder, 1.5), 0.9, 1.1)
			trial.within("drawn from its point, studs", furthest, 0, 0.5)
		end,
	},
	{
		Name = "an onlooker's CFrame is drawn, and can be undone before the next step",
		Server = function(trial)
			local rig = Props.dummy(trial)
			Props.collapse(trial, rig)
			Props.throw(rig, FORWARD * 15)
			local seen: Vector3 = trial.ask(1, rig.Model)
			trial.within(
				"from the server's copy at rest",
				(seen - rig.Root.Position).Magnitude,
				0,
				1
			)
		end,
		Client = function(trial, character: Model?)
			local rig = Props.rigOf(character)
			drawLifted(trial, rig, 2.5)
			return rig.Root.Position
		end,
	},
}

Trial.onBothSides(
	checks,
	"NoCollisionConstraints in a Camera work between two characters",
	passesThrough
)

return checks

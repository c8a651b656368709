--!strict
-- Notices, on the peer that simulates it, when a limp body hits something.

local Impacts = require("../Model/Rules/Impacts")
local Messages = require("../Model/Character/Messages")
local Probes = require("./Probes")
local Rig = require("../Rig")
local UndoLog = require("./UndoLog")

type Report = (impact: Messages.Impacted, other: BasePart) -> ()

export type ImpactDetector = {
	Rig: Rig.Rig,
	Report: Report,
	Last: Impacts.LastImpact,
	Log: UndoLog.UndoLog,
	-- Touched comes after the collision has stopped the part, so the body's speed is noted before.
	Velocity: Vector3,
	Tick: number,
}

-- Touched gives no normal, so a ray looks for it: toward the nearest point of the other part's box,
-- or where that tells nothing, as with terrain, the way that the limb was going and then down.
local function normalOf(other: BasePart, limb: BasePart, velocity: Vector3): Vector3
	local from, reach, half = limb.Position, limb.Size.Magnitude, other.Size / 2
	local nearest = other.CFrame * other.CFrame:PointToObjectSpace(from):Max(-half):Min(half)
	local rays, gap = { velocity.Unit * reach, -Vector3.yAxis * reach }, nearest - from
	if gap.Magnitude > 0.01 then
		table.insert(rays, 1, gap + gap.Unit * reach)
	end
	for _, ray in rays do
		local result = Probes.castAt(other, from, ray)
		if result then
			return result.Normal
		end
	end
	return -rays[1].Unit
end

local function judgeContact(detector: ImpactDetector, limb: Rig.Limb, other: BasePart)
	local scale = detector.Rig.Skeleton.Scale
	-- Another player may own a loose part, and give it any velocity.
	local theirs = if other.Anchored then other.AssemblyLinearVelocity else Vector3.zero
	local velocity = detector.Velocity - theirs
	if not Impacts.isFastEnough(velocity.Magnitude, scale) then
		return
	end
	local normal = normalOf(other, limb.Part, velocity)
	local speed = -velocity:Dot(normal)
	if Impacts.judge(detector.Last, speed, normal.X, normal.Y, normal.Z, scale, detector.Tick) then
		-- stylua: ignore
		detector.Report({
			Tick = Messages.shortTick(detector.Tick), Joint = limb.Index, Speed = speed,
			NormalX = normal.X, NormalY = normal.Y, NormalZ = normal.Z,
		}, other)
	end
end

local ImpactDetector = {}

--- Calls `report` for each impact, until the detector's log is undone.
function ImpactDetector.new(rig: Rig.Rig, report: Report): ImpactDetector
	local detector: ImpactDetector = {
		Rig = rig,
		Report = report,
		Last = Impacts.noImpactYet(),
		Log = UndoLog.new(),
		Velocity = Vector3.zero,
		Tick = 0,
	}
	for _, limb in rig.Limbs do
		UndoLog.set(detector.Log, limb.Part, "CanTouch", true)
		local function touched(other: BasePart)
			if other.CanCollide and not other:IsDescendantOf(rig.Model) then
				judgeContact(detector, limb, other)
			end
		end
		UndoLog.listen(detector.Log, limb.Part.Touched:Connect(touched))
	end
	return detector
end

--- Call before each physics step. Touched does not fire for a part with CanTouch off, so after a
--- sharp deceleration this casts one ray along the previous velocity to find such a part.
function ImpactDetector.update(detector: ImpactDetector, tick: number)
	local rig, previous = detector.Rig, detector.Velocity
	local velocity = Rig.velocityOf(rig.Root)
	-- stylua: ignore
	local hasDecelerated = Impacts.hasDecelerated(
		previous.X, previous.Y, previous.Z, velocity.X, velocity.Y, velocity.Z
	)
	if hasDecelerated and Impacts.isFastEnough(previous.Magnitude, rig.Skeleton.Scale) then
		local result = Probes.cast(rig, rig.Root.Position, previous.Unit * 2 * rig.Skeleton.Height)
		if result and not result.Instance.CanTouch then
			judgeContact(detector, Rig.limbAt(rig, nil, result.Position), result.Instance)
		end
	end
	detector.Velocity, detector.Tick = velocity, tick
end

return table.freeze(ImpactDetector)

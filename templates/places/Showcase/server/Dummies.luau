--!strict
-- Returns dummies to their marks, and keeps them alive.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Teeter = require(ReplicatedStorage.Packages.Teeter)

local REST_SECONDS = 2 -- for which a dummy stands where it ended up
local STUCK_SECONDS = 15 -- after which one that is still reacting is fetched anyway
local MAX_ASTRAY_SECONDS = 8 -- after which it does not rest, since a hazard may keep hitting it
local STRAY = 1 -- studs from its mark that count as off it
local TURNED = math.cos(math.rad(30))

-- A dummy's mark is where it stands when the game starts.
local marks: { [Model]: CFrame } = {}
for _, instance in workspace.Yard:GetDescendants() do
	if instance:IsA("Model") and instance:FindFirstChild("Humanoid") then
		marks[instance] = instance:GetPivot()
		instance:AddTag("Dummy") -- for the clients' overlay
		local humanoid = instance:FindFirstChild("Humanoid") :: Humanoid
		humanoid.HealthChanged:Connect(function()
			humanoid.Health = humanoid.MaxHealth
		end)
	end
end

local function isAstray(dummy: Model): boolean
	local offset = marks[dummy]:ToObjectSpace(dummy:GetPivot())
	return offset.Position.Magnitude > STRAY or -offset.LookVector.Z < TURNED
end

local Dummies = {}

-- Stands a dummy on its mark, as new.
function Dummies.putBack(dummy: Model)
	Teeter.Reset(dummy)
	dummy:PivotTo(marks[dummy])
	dummy:SetAttribute("LastHit", nil)
	local root = dummy.PrimaryPart :: BasePart
	root.AssemblyLinearVelocity, root.AssemblyAngularVelocity = Vector3.zero, Vector3.zero
end

-- From now on, puts a dummy back whenever it has come to rest somewhere else.
function Dummies.keep(dummy: Model)
	task.spawn(function()
		local resting, reacting, astraySeconds = 0, 0, 0
		while dummy.PrimaryPart do
			local passed = task.wait(0.25)
			if Teeter.IsStaggering(dummy) or not Teeter.CanAct(dummy) then
				resting, reacting = 0, reacting + passed
			else
				resting, reacting = resting + passed, 0
			end
			astraySeconds = if isAstray(dummy) then astraySeconds + passed else 0
			local restSeconds = if astraySeconds > MAX_ASTRAY_SECONDS then 0 else REST_SECONDS
			if (astraySeconds > 0 and resting > restSeconds) or reacting > STUCK_SECONDS then
				resting, reacting, astraySeconds = 0, 0, 0
				Dummies.putBack(dummy)
			end
		end
	end)
end

return Dummies
